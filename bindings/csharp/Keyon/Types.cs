#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Keyon
{
    /// <summary>Where a song goes over to another section, or a stinger starts.</summary>
    public enum Boundary { Beat, Bar, SectionEnd }

    public enum EventKind { Cue, Section, End, Beat, Bar, Loop }

    public enum NameKind { Songs, Sounds, Sections, Layers, Groups }

    /// <summary>With Priority, only the sound that comes first in the project is heard.</summary>
    public enum SoundMode { Mix, Priority }

    public enum Rolloff { Inverse, InverseSquare, Linear, None }

    /// <summary>A bad bank, an unknown name or a number out of range. The call has changed nothing.</summary>
    public sealed class KeyonException : Exception
    {
        internal KeyonException(string message) : base(message) { }
    }

    /// <summary>Names one play of a sound. The default names none.</summary>
    public readonly struct Play
    {
        internal readonly long Id;

        internal Play(long id) => Id = id;
    }

    /// <summary>Something that the playing song has reached.</summary>
    public readonly struct MusicEvent
    {
        public readonly EventKind Kind;
        /// <summary>The name of the cue, of the section, or else of the song.</summary>
        public readonly string Name;
        public readonly double Beat;
        /// <summary>How many frames had been rendered before it.</summary>
        public readonly long Frame;

        internal MusicEvent(in RawEvent raw)
        {
            Kind = raw.Kind;
            Name = Marshal.PtrToStringUTF8(raw.Name) ?? "";
            Beat = raw.Beat;
            Frame = raw.Frame;
        }
    }

    /// <summary>Where a song is, as of the last render call. Beats and bars count from 0.</summary>
    public struct SongPosition
    {
        public double Seconds;
        public double Beat;
        public uint Bar;
        public double BeatInBar;
        public double Bpm;
    }

    /// <summary>Where a sound is and how it carries. Start from At. Units are metres, and +z is ahead.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Source
    {
        public Vector3 Position;
        public Quaternion Rotation;
        /// <summary>From 0, plain stereo at any distance, to 1, fully placed.</summary>
        public float Blend;
        public float SpreadDegrees;
        /// <summary>The pan of the plain part, from -1 to 1.</summary>
        public float Pan;
        public float Reverb;
        /// <summary>From 0, in the open, to 1, behind a wall.</summary>
        public float Occlusion;
        /// <summary>From 0, as loud all around, to 1, silent straight behind it.</summary>
        public float Directivity;
        public Rolloff Rolloff;
        public float MinMetres;
        public float MaxMetres;
        private readonly IntPtr matrix;

        public static Source At(float x, float y, float z) => Native.keyon_source(x, y, z);
    }
}
