// Plays the bank of songs/invaders.keyon through SDL 2, and is steered from the terminal.
//
//     dotnet run -- bank.kob

using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using Keyon;

const int Rate = 48000;
const int BufferFrames = 512;
const uint MostQueuedBytes = 4 * BufferFrames * 2 * sizeof(float);

string path = args.Length > 0 ? args[0] : "bank.kob";
using var keyon = new KeyonEngine(File.ReadAllBytes(path), Rate);
var watcher = new KeyonBankWatcher(path);
var buffer = new float[2 * BufferFrames];
uint device = Sdl.OpenStereoFloat(Rate, BufferFrames);

Console.WriteLine("Space shoots, 1 to 3 change the section, and Q quits.");
keyon.PlaySong("invaders");
while (true)
{
    char key = Console.KeyAvailable ? Console.ReadKey(intercept: true).KeyChar : '\0';
    if (key == 'q') break;
    if (key == ' ') keyon.PlaySound("shot");
    if (key is >= '1' and <= '3') keyon.EnterSection(keyon.GetNames(NameKind.Sections, "invaders")[key - '1']);

    try
    {
        if (watcher.Update(keyon)) Console.WriteLine("Reloaded");
    }
    catch (KeyonException error)
    {
        Console.WriteLine($"{path}: {error.Message}");
    }

    while (Sdl.SDL_GetQueuedAudioSize(device) < MostQueuedBytes)
    {
        keyon.Render(buffer);
        Sdl.SDL_QueueAudio(device, buffer, (uint)(sizeof(float) * buffer.Length));
    }
    while (keyon.TryGetEvent(out MusicEvent next))
    {
        Console.WriteLine($"{next.Kind} {next.Name} at beat {next.Beat}");
    }
    Thread.Sleep(5);
}

/// <summary>As much of SDL as plays samples, since .NET has no sound of its own.</summary>
internal static class Sdl
{
    private const string Library = "SDL2";
    private const uint InitAudio = 0x10;
    private const ushort Float32 = 0x8120;

    [StructLayout(LayoutKind.Sequential, Size = 32)]
    private struct AudioSpec
    {
        public int Rate;
        public ushort Format;
        public byte Channels;
        public byte Silence;
        public ushort Frames;
    }

    public static uint OpenStereoFloat(int rate, ushort frames)
    {
        var spec = new AudioSpec { Rate = rate, Format = Float32, Channels = 2, Frames = frames };
        uint device = SDL_Init(InitAudio) == 0 ? SDL_OpenAudioDevice(IntPtr.Zero, 0, spec, IntPtr.Zero, 0) : 0;
        if (device == 0) throw new IOException("There is no sound device.");
        SDL_PauseAudioDevice(device, 0);
        return device;
    }

    [DllImport(Library)]
    public static extern uint SDL_GetQueuedAudioSize(uint device);

    [DllImport(Library)]
    public static extern int SDL_QueueAudio(uint device, float[] samples, uint bytes);

    [DllImport(Library)]
    private static extern int SDL_Init(uint parts);

    [DllImport(Library)]
    private static extern uint SDL_OpenAudioDevice(IntPtr name, int records, in AudioSpec wanted, IntPtr got, int changes);

    [DllImport(Library)]
    private static extern void SDL_PauseAudioDevice(uint device, int isPaused);
}
