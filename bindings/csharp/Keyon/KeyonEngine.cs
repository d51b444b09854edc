#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Keyon
{
    /// <summary>Plays Keyon banks. The audio thread calls Render, and one other thread makes all the other calls.</summary>
    /// <remarks>
    /// A wrong name or number throws a KeyonException. A call for a play that is over, or one that needs a song while
    /// none is playing, returns false. Volumes are factors from 0 to 4.
    /// </remarks>
    public sealed partial class KeyonEngine : IDisposable
    {
        private const int NoSongError = -5;
        private const int StalePlayError = -6;

        private readonly EngineHandle engine;
        /// <summary>It is 1 while a thread renders, or replaces or frees the renderer.</summary>
        private int isRendererInUse;

        /// <summary>Opens the content of a .kob file, at a rate from 8,000 to 192,000 Hz.</summary>
        public KeyonEngine(byte[] bank, int sampleRate)
        {
            engine = Native.keyon_open(bank, (UIntPtr)bank.Length, (uint)sampleRate);
            if (engine.IsInvalid) throw LastError();
        }

        public static string Version => Text(Native.keyon_version()) ?? "";

        public long FramesRendered => Native.keyon_frames_rendered(engine);

        /// <summary>Whether nothing plays and every tail has ended.</summary>
        public bool IsSilent => Native.keyon_is_silent(engine) == 1;

        /// <summary>Overwrites the buffer, left then right. It never waits. Once disposed of, it gives silence.</summary>
        public void Render(float[] interleavedStereo)
        {
            Array.Clear(interleavedStereo, 0, interleavedStereo.Length);
            if (Interlocked.Exchange(ref isRendererInUse, 1) == 1) return;
            if (!engine.IsClosed) Native.keyon_render(engine, interleavedStereo, (UIntPtr)(interleavedStereo.Length / 2));
            Volatile.Write(ref isRendererInUse, 0);
        }

        /// <summary>Goes on at another rate. The music and the loops go on, and other sounds end.</summary>
        public void SetSampleRate(int sampleRate) =>
            BetweenRenderCalls(() => Check(Native.keyon_set_sample_rate(engine, (uint)sampleRate)));

        public void Dispose() => BetweenRenderCalls(engine.Dispose);

        /// <summary>Hot-reloads the first bank. A bad one leaves the old one playing.</summary>
        public void ReplaceBank(byte[] bank) => Check(Native.keyon_replace_bank(engine, bank, (UIntPtr)bank.Length));

        /// <summary>Adds another bank under a name of your choice, or reloads the one that has that name.</summary>
        public void AddBank(string name, byte[] bank) =>
            Check(Native.keyon_add_bank(engine, Utf8(name), bank, (UIntPtr)bank.Length));

        public void RemoveBank(string name) => Check(Native.keyon_remove_bank(engine, Utf8(name)));

        /// <summary>Sets whether beats, bars and loops are events too. At first they are not.</summary>
        public void SetBeatEvents(bool areWanted) => Check(Native.keyon_set_beat_events(engine, areWanted ? 1 : 0));

        /// <summary>Takes the oldest event that has been rendered. The newest 256 wait.</summary>
        public bool TryGetEvent(out MusicEvent next)
        {
            bool hasEvent = Native.keyon_next_event(engine, out RawEvent raw) == 1;
            next = hasEvent ? new MusicEvent(raw) : default;
            return hasEvent;
        }

        /// <summary>Lists the names of one kind. Sections and layers are those of a song.</summary>
        public List<string> GetNames(NameKind kind, string song = "")
        {
            var names = new List<string>();
            while (Text(Native.keyon_name(engine, (int)kind, Utf8(song), (uint)names.Count)) is string name)
            {
                names.Add(name);
            }
            return names;
        }

        private void BetweenRenderCalls(Action action)
        {
            SpinWait.SpinUntil(() => Interlocked.Exchange(ref isRendererInUse, 1) == 0);
            try
            {
                action();
            }
            finally
            {
                Volatile.Write(ref isRendererInUse, 0);
            }
        }

        private static byte[] Utf8(string name) =>
            Encoding.UTF8.GetBytes((name ?? throw new ArgumentNullException(nameof(name))).Replace('\0', ' ') + '\0');

        private static string? Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        private static KeyonException LastError() => new KeyonException(Text(Native.keyon_error()) ?? "");

        private static long Check(long result) => result >= 0 ? result : throw LastError();

        private static bool Succeeds(int result) => result != NoSongError && result != StalePlayError && Check(result) >= 0;
    }
}
