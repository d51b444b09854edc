#nullable enable

namespace Keyon
{
    public sealed partial class KeyonEngine
    {
        /// <summary>Whether a song is playing or paused.</summary>
        public bool IsSongPlaying => Native.keyon_is_song_playing(engine) == 1;

        public string? SongName => Text(Native.keyon_song_name(engine));

        public string? SectionName => Text(Native.keyon_section_name(engine));

        /// <summary>Where the song is, or null while none is playing.</summary>
        public SongPosition? Position
        {
            get
            {
                SongPosition position;
                int place = Native.keyon_song_position(engine, out position.Seconds, out position.Beat);
                int timing = Native.keyon_song_timing(engine, out position.Bar, out position.BeatInBar, out position.Bpm);
                return Succeeds(place) && Succeeds(timing) ? position : (SongPosition?)null;
            }
        }

        /// <summary>The length of a song's intro and one pass of its loop.</summary>
        public double GetSongSeconds(string name)
        {
            Check(Native.keyon_song_seconds(engine, Utf8(name), out double seconds));
            return seconds;
        }

        /// <summary>Plays a song from its start, in place of any other.</summary>
        public void PlaySong(string name) => Check(Native.keyon_play_song(engine, Utf8(name)));

        /// <summary>Fades a song in, and any other out. It may be asked for in every frame.</summary>
        public void CrossfadeTo(string name, float seconds) =>
            Check(Native.keyon_crossfade_to(engine, Utf8(name), seconds));

        public void StopSong() => Check(Native.keyon_stop_song(engine));

        public void FadeOutSong(float seconds) => Check(Native.keyon_fade_out_song(engine, seconds));

        public bool PauseSong() => Succeeds(Native.keyon_pause_song(engine));

        public bool ResumeSong() => Succeeds(Native.keyon_resume_song(engine));

        public bool SeekSong(double seconds) => Succeeds(Native.keyon_seek_song(engine, seconds));

        /// <summary>Goes to a section on the very frame of the next boundary.</summary>
        public bool EnterSection(string name, Boundary at = Boundary.Bar) =>
            Succeeds(Native.keyon_enter_section(engine, Utf8(name), (int)at));

        public void SetLayer(string name, float volume, float fadeSeconds = 0) =>
            Check(Native.keyon_set_layer(engine, Utf8(name), volume, fadeSeconds));

        /// <summary>Plays a short song once over the music, from the next boundary.</summary>
        public void PlayStinger(string name, Boundary at = Boundary.Bar) =>
            Check(Native.keyon_play_stinger(engine, Utf8(name), (int)at));

        /// <summary>Plays 0.25 to 4 times as fast, at the same pitch.</summary>
        public void SetTempoScale(float scale) => Check(Native.keyon_set_tempo_scale(engine, scale));

        public void SetMusicVolume(float volume) => Check(Native.keyon_set_music_volume(engine, volume));

        /// <summary>Turns the music down by 0 to 60 dB. With 0 it comes back.</summary>
        public void DuckMusic(float decibels, float fadeSeconds = 0) =>
            Check(Native.keyon_duck_music(engine, decibels, fadeSeconds));

        /// <summary>Muffles the music above 20 to 20,000 Hz. At 20,000 the filter is off.</summary>
        public void SetMusicLowPass(float hz, float fadeSeconds = 0) =>
            Check(Native.keyon_set_music_low_pass(engine, hz, fadeSeconds));

        /// <summary>Text for a saved game: the song, its place, the layers, the tempo scale and the low-pass.</summary>
        public string SaveMusic() => Text(Native.keyon_save_music(engine)) ?? throw LastError();

        public void RestoreMusic(string state, float fadeSeconds = 0) =>
            Check(Native.keyon_restore_music(engine, Utf8(state), fadeSeconds));
    }
}
