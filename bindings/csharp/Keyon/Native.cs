#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Keyon
{
    /// <summary>An open engine. It is not freed while a call is under way, even if it is disposed of.</summary>
    internal sealed class EngineHandle : SafeHandle
    {
        public EngineHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.keyon_close(handle);
            return true;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawEvent
    {
        public double Beat;
        public long Frame;
        public EventKind Kind;
        public IntPtr Name;
    }

    /// <summary>The calls of keyon.h, which explains them. A name is UTF-8, and ends with a zero.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "keyon_c";
#endif

        [DllImport(Library)]
        public static extern IntPtr keyon_version();

        [DllImport(Library)]
        public static extern EngineHandle keyon_open(byte[] bank, UIntPtr length, uint sampleRate);

        [DllImport(Library)]
        public static extern void keyon_close(IntPtr keyon);

        [DllImport(Library)]
        public static extern IntPtr keyon_error();

        [DllImport(Library)]
        public static extern void keyon_render(EngineHandle keyon, float[] interleavedStereo, UIntPtr frames);

        [DllImport(Library)]
        public static extern int keyon_set_sample_rate(EngineHandle keyon, uint sampleRate);

        [DllImport(Library)]
        public static extern long keyon_frames_rendered(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_set_beat_events(EngineHandle keyon, int areWanted);

        [DllImport(Library)]
        public static extern int keyon_is_silent(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_next_event(EngineHandle keyon, out RawEvent next);

        [DllImport(Library)]
        public static extern int keyon_replace_bank(EngineHandle keyon, byte[] bank, UIntPtr length);

        [DllImport(Library)]
        public static extern int keyon_add_bank(EngineHandle keyon, byte[] name, byte[] bank, UIntPtr length);

        [DllImport(Library)]
        public static extern int keyon_remove_bank(EngineHandle keyon, byte[] name);

        [DllImport(Library)]
        public static extern IntPtr keyon_name(EngineHandle keyon, int kind, byte[] song, uint index);

        [DllImport(Library)]
        public static extern int keyon_set_music_volume(EngineHandle keyon, float volume);

        [DllImport(Library)]
        public static extern int keyon_set_sound_volume(EngineHandle keyon, float volume);

        [DllImport(Library)]
        public static extern int keyon_duck_music(EngineHandle keyon, float decibels, float fadeSeconds);

        [DllImport(Library)]
        public static extern int keyon_set_music_low_pass(EngineHandle keyon, float hz, float fadeSeconds);

        [DllImport(Library)]
        public static extern int keyon_set_limiter(EngineHandle keyon, int isOn);

        [DllImport(Library)]
        public static extern int keyon_set_group_volume(EngineHandle keyon, byte[] name, float volume,
            float fadeSeconds);

        [DllImport(Library)]
        public static extern int keyon_pause_group(EngineHandle keyon, byte[] name);

        [DllImport(Library)]
        public static extern int keyon_resume_group(EngineHandle keyon, byte[] name);

        [DllImport(Library)]
        public static extern int keyon_stop_group(EngineHandle keyon, byte[] name);

        [DllImport(Library)]
        public static extern int keyon_play_song(EngineHandle keyon, byte[] name);

        [DllImport(Library)]
        public static extern int keyon_crossfade_to(EngineHandle keyon, byte[] name, float seconds);

        [DllImport(Library)]
        public static extern int keyon_stop_song(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_fade_out_song(EngineHandle keyon, float seconds);

        [DllImport(Library)]
        public static extern int keyon_pause_song(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_resume_song(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_seek_song(EngineHandle keyon, double seconds);

        [DllImport(Library)]
        public static extern int keyon_set_tempo_scale(EngineHandle keyon, float scale);

        [DllImport(Library)]
        public static extern int keyon_enter_section(EngineHandle keyon, byte[] name, int boundary);

        [DllImport(Library)]
        public static extern int keyon_set_layer(EngineHandle keyon, byte[] name, float volume, float fadeSeconds);

        [DllImport(Library)]
        public static extern int keyon_is_song_playing(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_song_position(EngineHandle keyon, out double seconds, out double beat);

        [DllImport(Library)]
        public static extern int keyon_song_seconds(EngineHandle keyon, byte[] name, out double seconds);

        [DllImport(Library)]
        public static extern int keyon_song_timing(EngineHandle keyon, out uint bar, out double beatInBar,
            out double bpm);

        [DllImport(Library)]
        public static extern IntPtr keyon_song_name(EngineHandle keyon);

        [DllImport(Library)]
        public static extern IntPtr keyon_section_name(EngineHandle keyon);

        [DllImport(Library)]
        public static extern IntPtr keyon_save_music(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_restore_music(EngineHandle keyon, byte[] state, float fadeSeconds);

        [DllImport(Library)]
        public static extern int keyon_play_stinger(EngineHandle keyon, byte[] name, int boundary);

        [DllImport(Library)]
        public static extern long keyon_play_sound_with(EngineHandle keyon, byte[] name, float volume, float pan,
            float pitch, uint flags);

        [DllImport(Library)]
        public static extern int keyon_adjust_sound(EngineHandle keyon, long play, float volume, float pan,
            float pitch);

        [DllImport(Library)]
        public static extern int keyon_release_sound(EngineHandle keyon, long play);

        [DllImport(Library)]
        public static extern int keyon_stop_sound(EngineHandle keyon, long play);

        [DllImport(Library)]
        public static extern int keyon_stop_all_sounds(EngineHandle keyon);

        [DllImport(Library)]
        public static extern int keyon_is_sound_playing(EngineHandle keyon, long play);

        [DllImport(Library)]
        public static extern int keyon_set_sound_mode(EngineHandle keyon, int mode);

        [DllImport(Library)]
        public static extern int keyon_set_voice_limit(EngineHandle keyon, uint sounds);

        [DllImport(Library)]
        public static extern int keyon_set_sound_rules(EngineHandle keyon, byte[] name, uint priority,
            uint instances, float cooldownSeconds, float duckDecibels);

        [DllImport(Library)]
        public static extern Source keyon_source(float x, float y, float z);

        [DllImport(Library)]
        public static extern int keyon_set_listener(EngineHandle keyon, float[] position, float[] rotation);

        [DllImport(Library)]
        public static extern long keyon_play_sound_at(EngineHandle keyon, byte[] name, in Source source,
            float volume, float pitch, uint flags);

        [DllImport(Library)]
        public static extern int keyon_place_sound(EngineHandle keyon, long play, in Source source);

        [DllImport(Library)]
        public static extern int keyon_set_sound_velocity(EngineHandle keyon, long play, float x, float y, float z);

        [DllImport(Library)]
        public static extern int keyon_set_listener_velocity(EngineHandle keyon, float x, float y, float z);

        [DllImport(Library)]
        public static extern int keyon_set_doppler_scale(EngineHandle keyon, float scale);

        [DllImport(Library)]
        public static extern int keyon_set_room(EngineHandle keyon, float[]? room);

        [DllImport(Library)]
        public static extern int keyon_set_hrtf_limit(EngineHandle keyon, uint sources);

        [DllImport(Library)]
        public static extern int keyon_set_speaker_mode(EngineHandle keyon, int hasSpeakers);
    }
}
