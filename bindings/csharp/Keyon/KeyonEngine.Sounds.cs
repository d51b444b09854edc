#nullable enable
using System.Numerics;

namespace Keyon
{
    public sealed partial class KeyonEngine
    {
        private const uint RestartFlag = 1;
        private const uint OnBeatFlag = 16;

        /// <summary>Plays a sound. The pitch is in semitones. With a boundary, it waits for the song's next.</summary>
        public Play PlaySound(
            string name, float volume = 1, float pan = 0, float pitch = 0, bool restart = false, Boundary? at = null) =>
            new Play(Check(Native.keyon_play_sound_with(engine, Utf8(name), volume, pan, pitch, Flags(restart, at))));

        /// <summary>Plays a sound at a place in 3D.</summary>
        public Play PlaySoundAt(
            string name, in Source source, float volume = 1, float pitch = 0, bool restart = false, Boundary? at = null) =>
            new Play(Check(Native.keyon_play_sound_at(engine, Utf8(name), source, volume, pitch, Flags(restart, at))));

        public bool AdjustSound(Play play, float volume = 1, float pan = 0, float pitch = 0) =>
            Succeeds(Native.keyon_adjust_sound(engine, play.Id, volume, pan, pitch));

        /// <summary>Lets a sound go into its release. This is how a loop is ended.</summary>
        public bool ReleaseSound(Play play) => Succeeds(Native.keyon_release_sound(engine, play.Id));

        public bool StopSound(Play play) => Succeeds(Native.keyon_stop_sound(engine, play.Id));

        public void StopAllSounds() => Check(Native.keyon_stop_all_sounds(engine));

        public bool IsSoundPlaying(Play play) => Native.keyon_is_sound_playing(engine, play.Id) == 1;

        public void SetSoundVolume(float volume) => Check(Native.keyon_set_sound_volume(engine, volume));

        public void SetSoundMode(SoundMode mode) => Check(Native.keyon_set_sound_mode(engine, (int)mode));

        /// <summary>Allows 1 to 256 sounds at once, and at first 64.</summary>
        public void SetVoiceLimit(int sounds) => Check(Native.keyon_set_voice_limit(engine, (uint)sounds));

        /// <summary>Replaces the rules that the project gives a sound.</summary>
        public void SetSoundRules(string name, int priority = 50, int instances = 0, float cooldown = 0, float duck = 0) =>
            Check(Native.keyon_set_sound_rules(engine, Utf8(name), (uint)priority, (uint)instances, cooldown, duck));

        /// <summary>Sets whether a mix that is too loud is turned down, rather than clipped.</summary>
        public void SetLimiter(bool isOn) => Check(Native.keyon_set_limiter(engine, isOn ? 1 : 0));

        /// <summary>A sound that the project puts in no group is in "default".</summary>
        public void SetGroupVolume(string name, float volume, float fadeSeconds = 0) =>
            Check(Native.keyon_set_group_volume(engine, Utf8(name), volume, fadeSeconds));

        public void PauseGroup(string name) => Check(Native.keyon_pause_group(engine, Utf8(name)));

        public void ResumeGroup(string name) => Check(Native.keyon_resume_group(engine, Utf8(name)));

        public void StopGroup(string name) => Check(Native.keyon_stop_group(engine, Utf8(name)));

        /// <summary>Moves a playing sound, however it was started.</summary>
        public bool PlaceSound(Play play, in Source source) =>
            Succeeds(Native.keyon_place_sound(engine, play.Id, source));

        /// <summary>In metres a second, for the Doppler shift.</summary>
        public bool SetSoundVelocity(Play play, Vector3 velocity) =>
            Succeeds(Native.keyon_set_sound_velocity(engine, play.Id, velocity.X, velocity.Y, velocity.Z));

        public void SetListener(Vector3 position, Quaternion rotation)
        {
            float[] point = { position.X, position.Y, position.Z };
            float[] quaternion = { rotation.X, rotation.Y, rotation.Z, rotation.W };
            Check(Native.keyon_set_listener(engine, point, quaternion));
        }

        public void SetListenerVelocity(Vector3 velocity) =>
            Check(Native.keyon_set_listener_velocity(engine, velocity.X, velocity.Y, velocity.Z));

        public void SetDopplerScale(float scale) => Check(Native.keyon_set_doppler_scale(engine, scale));

        /// <summary>Puts walls around the scene, as a box between two opposite corners.</summary>
        public void SetRoom(Vector3 corner, Vector3 opposite, float reflectivity, float reverb)
        {
            float[] room = { corner.X, corner.Y, corner.Z, opposite.X, opposite.Y, opposite.Z, reflectivity, reverb };
            Check(Native.keyon_set_room(engine, room));
        }

        public void RemoveRoom() => Check(Native.keyon_set_room(engine, null));

        /// <summary>Sets how many of the most audible sources get the head's filters, at first 32.</summary>
        public void SetHrtfLimit(int sources) => Check(Native.keyon_set_hrtf_limit(engine, (uint)sources));

        /// <summary>With speakers, sources are only panned. At first the sound is for headphones.</summary>
        public void SetSpeakerMode(bool hasSpeakers) =>
            Check(Native.keyon_set_speaker_mode(engine, hasSpeakers ? 1 : 0));

        private static uint Flags(bool restart, Boundary? at) =>
            (restart ? RestartFlag : 0) | (at is Boundary boundary ? OnBeatFlag << (int)boundary : 0);
    }
}
