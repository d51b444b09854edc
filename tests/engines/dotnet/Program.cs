// Follows the script of ../README.md with the Unity component, and writes what it renders to capture.raw.

using System;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading;
using Keyon;
using UnityEditor.AssetImporters;
using UnityEngine;

CheckCalls();
CheckDisposalWhileRendering();

var import = new AssetImportContext { assetPath = "bank.kob" };
new KeyonBankImporter().OnImportAsset(import);
var player = new KeyonPlayer { bank = (KeyonBank?)import.mainObject, song = "main" };
int loops = 0;
Play? hum = null;
player.Reached += next =>
{
    if (next.Kind == EventKind.Section) Console.WriteLine($"section {next.Name} {next.Frame}");
    if (next.Kind == EventKind.Loop && ++loops == 2) player.EnterSection("danger");
    if (next.Kind == EventKind.Loop && loops == 5) File.WriteAllBytes("bank.kob", File.ReadAllBytes("next.kob"));
    if (next.Name != "reloaded") return;
    Console.WriteLine("reloaded");
    player.Engine.StopSong();
    hum = player.Engine.PlaySoundAt("hum", Source.At(1, 0, 0));
};

using FileStream capture = File.Create("capture.raw");
var buffer = new float[2 * AudioSettings.BufferFrames];
player.Send("Start");
for (int block = 0; !player.Engine.IsSilent; block++)
{
    player.Send("OnAudioFilterRead", buffer, 2);
    capture.Write(MemoryMarshal.AsBytes(buffer.AsSpan()));
    player.Send("Update");
    if (block == 600) AudioSettings.ChangeDevice(44100);
    if (block == 610) CheckSurround(player);
    if (block == 700) Expect(player.Engine.ReleaseSound(hum!.Value));
}
player.Send("OnDestroy");

static void Expect(bool holds)
{
    if (!holds) throw new InvalidOperationException("A check has failed.");
}

static void ExpectRefusal(Action call, string words)
{
    try
    {
        call();
    }
    catch (KeyonException error) when (error.Message.Contains(words))
    {
        return;
    }
    Expect(false);
}

static void CheckSurround(KeyonPlayer player)
{
    var samples = new float[6 * AudioSettings.BufferFrames];
    player.Send("OnAudioFilterRead", samples, 6);
    Expect(samples[6 * 400 + 1] != 0 && samples[6 * 400 + 2] == 0);
}

static void CheckCalls()
{
    byte[] bank = File.ReadAllBytes("bank.kob");
    ExpectRefusal(() => new KeyonEngine(new byte[9], 48000), "not a Keyon bank");
    using var keyon = new KeyonEngine(bank, 48000);
    ExpectRefusal(() => keyon.PlaySong("曲"), "no song named `曲`");
    ExpectRefusal(() => keyon.SetVoiceLimit(-1), "voice limit");
    Expect(!keyon.PauseSong() && keyon.Position == null && !keyon.StopSound(default) && KeyonEngine.Version != "");
    Expect(string.Join(" ", keyon.GetNames(NameKind.Sections, "main")) == "calm danger" && keyon.GetSongSeconds("main") == 1);

    keyon.AddBank("more", bank);
    keyon.CrossfadeTo("main", 1);
    Expect(keyon.SeekSong(0.5) && keyon.PauseSong() && keyon.ResumeSong());
    keyon.SetTempoScale(2);
    keyon.SetLayer("lead", 0.5f);
    keyon.PlayStinger("main");
    keyon.SetMusicVolume(1);
    keyon.DuckMusic(6);
    keyon.SetMusicLowPass(500, 1);
    string state = keyon.SaveMusic();
    keyon.FadeOutSong(1);
    keyon.RemoveBank("more");
    keyon.RestoreMusic(state);
    Expect(keyon.IsSongPlaying && keyon.SongName == "main" && keyon.SectionName == "calm");
    Expect(keyon.Position is { BeatInBar: 2, Bpm: 480, Seconds: 0.5 });

    keyon.SetSoundRules("hum", instances: 2);
    Play play = keyon.PlaySound("hum", restart: true, at: Boundary.SectionEnd);
    Expect(keyon.IsSoundPlaying(play) && keyon.AdjustSound(play, pan: 1));
    Source source = Source.At(0, 0, 2);
    Expect(source is { Blend: 1, MinMetres: 1, MaxMetres: 500, Rotation: { W: 1 }, Position: { Z: 2 } });
    Expect(keyon.PlaceSound(play, source) && keyon.SetSoundVelocity(play, Vector3.UnitZ));
    keyon.SetListener(Vector3.UnitY, Quaternion.Identity);
    keyon.SetListenerVelocity(Vector3.UnitX);
    keyon.SetDopplerScale(2);
    keyon.SetRoom(-5 * Vector3.One, 5 * Vector3.One, 0.5f, 0.5f);
    keyon.RemoveRoom();
    keyon.SetHrtfLimit(4);
    keyon.SetSpeakerMode(true);
    keyon.SetLimiter(true);
    keyon.SetSoundMode(SoundMode.Mix);
    keyon.SetSoundVolume(1);
    keyon.SetGroupVolume("default", 0.5f);
    keyon.PauseGroup("default");
    keyon.ResumeGroup("default");
    keyon.StopGroup("default");
    keyon.StopAllSounds();
    keyon.Render(new float[201]);
    Expect(keyon.FramesRendered == 100 && !keyon.IsSoundPlaying(play));
}

static void CheckDisposalWhileRendering()
{
    var keyon = new KeyonEngine(File.ReadAllBytes("bank.kob"), 48000);
    keyon.PlaySong("main");
    var buffer = new float[4096];
    using var stop = new CancellationTokenSource();
    var audio = new Thread(() =>
    {
        while (!stop.IsCancellationRequested)
        {
            keyon.Render(buffer);
            Thread.Sleep(1);
        }
    });

    audio.Start();
    for (int rate = 44100; rate < 44120; rate++) keyon.SetSampleRate(rate);
    keyon.Dispose();
    stop.Cancel();
    audio.Join();
    keyon.Render(buffer);
    Expect(Array.TrueForAll(buffer, sample => sample == 0));
}
