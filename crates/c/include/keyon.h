/* Keyon: plays the banks (.kob) that the Keyon tracker exports. MIT OR Apache-2.0.
 *
 * Threads: one thread may render while one other makes the remaining calls. keyon_close and keyon_set_sample_rate
 * overlap none.
 * No call waits for the other thread. A request takes effect on the first frame of the next render call.
 * Volumes, the other values of the mix, and places in 3D keep only their newest value, and so never fill the queue.
 *
 * Errors: a call that fails changes nothing, returns a negative KeyonError or NULL, and leaves its text in
 * keyon_error. A null pointer is such an error. Names are UTF-8, in any case. Volumes are factors from 0 to 4,
 * and fades last 0 to 600 seconds.
 *
 * Pointers: one that is not null must be valid throughout the call. An engine has come from keyon_open and is not
 * yet closed, a name ends with a zero byte, and a buffer is as long as its call says. */

/* This file is generated from crates/c/src/api. Edit that, and run: KEYON_UPDATE_DOCS=1 cargo test -p keyon-c */

#ifndef KEYON_H
#define KEYON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An open engine. */
typedef struct Keyon Keyon;

/* ---- Types and constants ---- */

/* A call that fails returns one of these codes. */
enum KeyonError {
    KEYON_ERROR_NULL = -1,
    KEYON_ERROR_BANK = -2,
    KEYON_ERROR_NAME = -3,
    KEYON_ERROR_RANGE = -4,
    KEYON_ERROR_NO_SONG = -5,
    /* That play of a sound, or that stream, is over or never was. */
    KEYON_ERROR_STALE_PLAY = -6,
    /* 1,024 requests are waiting for a render call. */
    KEYON_ERROR_QUEUE_FULL = -7,
    /* Keyon itself has a fault. */
    KEYON_ERROR_INTERNAL = -8
};

/* A boundary is a place where a song can go over to another section, or a stinger can start. */
enum KeyonBoundary {
    KEYON_AT_BEAT = 0,
    KEYON_AT_BAR = 1,
    KEYON_AT_SECTION_END = 2
};

/* In priority mode only the sound that comes first in the project is heard, and the others are cancelled. */
enum KeyonSoundMode {
    KEYON_MODE_MIX = 0,
    KEYON_MODE_PRIORITY = 1
};

/* These flags change how a sound is started. */
enum KeyonPlayFlag {
    /* Stops earlier plays of the same sound, which otherwise overlap with the new one. */
    KEYON_RESTART = 1,
    /* Each of these makes the sound a stinger, which starts on the very frame of the song's next such boundary. */
    KEYON_ON_BEAT = 16,
    KEYON_ON_BAR = 32,
    KEYON_ON_SECTION_END = 64
};

/* An event tells of a cue, the start of a section, the end of a song, a beat, a bar, or a jump back. */
enum KeyonEventKind {
    KEYON_EVENT_CUE = 0,
    KEYON_EVENT_SECTION = 1,
    KEYON_EVENT_END = 2,
    /* These three come only after keyon_set_beat_events. A bar is followed by its first beat. */
    KEYON_EVENT_BEAT = 3,
    KEYON_EVENT_BAR = 4,
    KEYON_EVENT_LOOP = 5
};

/* keyon_name lists these kinds of names. */
enum KeyonNameKind {
    KEYON_SONGS = 0,
    KEYON_SOUNDS = 1,
    KEYON_SECTIONS = 2,
    KEYON_LAYERS = 3,
    KEYON_GROUPS = 4
};

/* A KeyonPlay names one play of a sound. It is above 0, and never used again. */
typedef int64_t KeyonPlay;

/* An event is something that the playing song has reached. */
typedef struct KeyonEvent {
    /* The event's place in the song, from 0. */
    double beat;
    /* How many frames had been rendered before the event. */
    uint64_t frame;
    /* A KeyonEventKind. */
    int32_t kind;
    /* The name of the cue, the section, or else the song. It is valid until the next keyon_next_event. */
    const char *name;
} KeyonEvent;

/* ---- The engine ---- */

/* Returns the version of the library, such as "0.1.0". */
const char *keyon_version(void);

/* Opens an engine with a copy of the bank. The rate is from 8,000 to 192,000 Hz. */
Keyon *keyon_open(const uint8_t *bank, size_t length, uint32_t sample_rate);

/* Frees the engine. NULL is allowed. */
void keyon_close(Keyon *keyon);

/* Returns why this thread's last failed call failed. The text is valid until another fails on this thread. */
const char *keyon_error(void);

/* Overwrites 2 * frames samples, left then right. This is the audio thread's call: it never allocates, frees or
 * locks. With no engine it writes silence. */
void keyon_render(Keyon *keyon, float *interleaved_stereo, size_t frames);

/* Does the same as keyon_render, with 16-bit samples. */
void keyon_render_i16(Keyon *keyon, int16_t *interleaved_stereo, size_t frames);

/* Goes on at another rate. No render call may overlap this one, so stop the audio first. The music goes on as after
 * keyon_restore_music, and all that has been set stays. Loops start again, and other sounds end. */
int32_t keyon_set_sample_rate(Keyon *keyon, uint32_t sample_rate);

/* Returns how many frames have been rendered. An event's frame counts on the same clock. */
int64_t keyon_frames_rendered(Keyon *keyon);

/* With 1, beats, bars and loops are events too. At first they are not. */
int32_t keyon_set_beat_events(Keyon *keyon, int32_t are_wanted);

/* Returns 1 once nothing plays and every tail has ended, else 0. */
int32_t keyon_is_silent(Keyon *keyon);

/* Takes the oldest event that has been rendered and returns 1, or returns 0. The newest 256 wait. */
int32_t keyon_next_event(Keyon *keyon, KeyonEvent *event);

/* ---- Banks ---- */

/* Hot-reloads the bank that the engine was opened with. The song, its place, the loops and all that has been set
 * stay. A bad bank leaves the old one playing. */
int32_t keyon_replace_bank(Keyon *keyon, const uint8_t *bank, size_t length);

/* Adds the songs and sounds of another bank under a name of your choice, or reloads the one that has that name.
 * Where two banks have a song or a sound of one name, the one that was added later wins. */
int32_t keyon_add_bank(Keyon *keyon, const char *name, const uint8_t *bank, size_t length);

/* Takes an added bank away. Its song stops, its loops are released, and its other sounds play to their end. */
int32_t keyon_remove_bank(Keyon *keyon, const char *name);

/* Returns the names of a KeyonNameKind by index, bank after bank, and NULL past the last. `song` is for sections and
 * layers, and otherwise may be NULL. The text is valid until the next keyon_name. */
const char *keyon_name(Keyon *keyon, int32_t kind, const char *song, uint32_t index);

/* ---- The mix ---- */

/* Sets the volume of all songs. */
int32_t keyon_set_music_volume(Keyon *keyon, float volume);

/* Sets the volume of all sounds. */
int32_t keyon_set_sound_volume(Keyon *keyon, float volume);

/* Turns the music down by 0 to 60 dB, as for speech, and leaves its volume alone. With 0 it comes back. */
int32_t keyon_duck_music(Keyon *keyon, float decibels, float fade_seconds);

/* Muffles the music above a cutoff from 20 to 20,000 Hz. At 20,000, as at first, the filter is off. */
int32_t keyon_set_music_low_pass(Keyon *keyon, float hz, float fade_seconds);

/* With 1, a mix that is too loud is turned down, rather than clipped. At first the project decides. */
int32_t keyon_set_limiter(Keyon *keyon, int32_t is_on);

/* Fades a group of sounds to a volume. A sound that the project puts in no group is in "default". */
int32_t keyon_set_group_volume(Keyon *keyon, const char *name, float volume, float fade_seconds);

/* Holds a group's sounds where they are. A new play waits for the pause to end. */
int32_t keyon_pause_group(Keyon *keyon, const char *name);

/* Lets a paused group go on. */
int32_t keyon_resume_group(Keyon *keyon, const char *name);

/* Cuts a group's sounds. */
int32_t keyon_stop_group(Keyon *keyon, const char *name);

/* ---- Songs ---- */

/* Plays a song from its start, in place of any other. */
int32_t keyon_play_song(Keyon *keyon, const char *name);

/* Fades a song in from its start, and any other out. It may be asked for in every frame. */
int32_t keyon_crossfade_to(Keyon *keyon, const char *name, float seconds);

/* Cuts the song's notes. Echo and reverb die away. */
int32_t keyon_stop_song(Keyon *keyon);

/* Fades the song out, and then stops it. */
int32_t keyon_fade_out_song(Keyon *keyon, float seconds);

/* Pauses the song. */
int32_t keyon_pause_song(Keyon *keyon);

/* Lets a paused song go on. */
int32_t keyon_resume_song(Keyon *keyon);

/* Goes to where the song would be after this long, following its loop. Once a section has been entered, the
 * seconds after the first pass are those of keyon_song_position, and lead into the sections that only a game enters. */
int32_t keyon_seek_song(Keyon *keyon, double seconds);

/* Plays 0.25 to 4 times as fast, at the same pitch. */
int32_t keyon_set_tempo_scale(Keyon *keyon, float scale);

/* Goes to a section on the very frame of the next KeyonBoundary. A later call replaces one that waits. */
int32_t keyon_enter_section(Keyon *keyon, const char *name, int32_t boundary);

/* Fades a layer to a volume. Later songs start with the layer at this volume. */
int32_t keyon_set_layer(Keyon *keyon, const char *name, float volume, float fade_seconds);

/* Returns 1 until the song ends or is stopped, also while it is paused; else 0. */
int32_t keyon_is_song_playing(Keyon *keyon);

/* Tells where the song is, as of the last render call. Either result may be NULL. */
int32_t keyon_song_position(Keyon *keyon, double *seconds, double *beat);

/* Tells the length of a song's intro and one pass of its loop. */
int32_t keyon_song_seconds(Keyon *keyon, const char *name, double *seconds);

/* Tells the bar, from 0, the beats since its start, and the tempo that is heard. Any result may be NULL. */
int32_t keyon_song_timing(Keyon *keyon, uint32_t *bar, double *beat_in_bar, double *bpm);

/* Returns the name of the song that is playing or paused, or NULL. The text is valid until the next call of this,
 * keyon_section_name or keyon_save_music, and so are theirs. */
const char *keyon_song_name(Keyon *keyon);

/* Returns the name of the section that the song is in, or NULL. */
const char *keyon_section_name(Keyon *keyon);

/* Returns one line of text for a saved game: the song, its place, its pause and the section that it waits to enter,
 * the layers, the tempo scale and the low-pass. The volumes of the music and the sounds are no part of it. */
const char *keyon_save_music(Keyon *keyon);

/* Crossfades to a state from keyon_save_music, which may be of another engine or an earlier version. */
int32_t keyon_restore_music(Keyon *keyon, const char *state, float fade_seconds);

/* Plays a short song once over the music, from the very frame of the next KeyonBoundary, or at once with no song. */
int32_t keyon_play_stinger(Keyon *keyon, const char *name, int32_t boundary);

/* ---- Sounds ---- */

/* Plays a sound. The first play is the sound as designed, and later ones have its variation. */
KeyonPlay keyon_play_sound(Keyon *keyon, const char *name);

/* Plays a sound with options. Pan is from -1 to 1, and pitch from -48 to 48 semitones.
 * `flags` is 0, or any of KEYON_RESTART and one of the KEYON_ON_ flags. */
KeyonPlay keyon_play_sound_with(Keyon *keyon, const char *name, float volume, float pan, float pitch, uint32_t flags);

/* Changes the volume, pan and pitch of a playing sound. */
int32_t keyon_adjust_sound(Keyon *keyon, KeyonPlay play, float volume, float pan, float pitch);

/* Lets a sound go into its release. This is how a sound that loops is ended. */
int32_t keyon_release_sound(Keyon *keyon, KeyonPlay play);

/* Cuts a sound. Echo and reverb die away. */
int32_t keyon_stop_sound(Keyon *keyon, KeyonPlay play);

/* Cuts every sound. */
int32_t keyon_stop_all_sounds(Keyon *keyon);

/* Returns 1 while that play of a sound goes on, else 0. */
int32_t keyon_is_sound_playing(Keyon *keyon, KeyonPlay play);

/* Sets the KeyonSoundMode. */
int32_t keyon_set_sound_mode(Keyon *keyon, int32_t mode);

/* Allows 1 to 256 sounds at once, and at first 64. Beyond that the least audible of the lowest priority fades out.
 * A loop comes back when there is room for it. */
int32_t keyon_set_voice_limit(Keyon *keyon, uint32_t sounds);

/* Replaces the rules that the project gives a sound. The priority is from 0 to 100, and usually 50. One play more
 * than `instances` stops the oldest, unless that is 0. A play within the cooldown of another is over at once. The
 * music is turned down by `duck_decibels` while the sound plays. */
int32_t keyon_set_sound_rules(Keyon *keyon,
                              const char *name,
                              uint32_t priority,
                              uint32_t instances,
                              float cooldown_seconds,
                              float duck_decibels);

/* ---- 3D sound: types ----
 *
 * A library built with --no-default-features has no 3D calls. Units are metres, with +x right, +y up and +z ahead.
 * Rotations are quaternions as x, y, z, w, and matrices are column-major. Set what moves once a frame: it is smoothed.
 * Where -z is ahead, as in Godot, Bevy and OpenGL, negate the z of positions and velocities, and the x and y of rotations.
 * The head is the MIT KEMAR set. Credit "Bill Gardner and Keith Martin, MIT Media Lab, 1994" in your game. */

/* From the minimum distance on, a source loses 6 or 12 dB for each doubling, fades in a straight line, or does not
 * change. All but the last are silent from the maximum. */
enum KeyonRolloff {
    KEYON_ROLLOFF_INVERSE = 0,
    KEYON_ROLLOFF_INVERSE_SQUARE = 1,
    KEYON_ROLLOFF_LINEAR = 2,
    KEYON_ROLLOFF_NONE = 3
};

/* A KeyonStream names a place for the game's own audio. It is above 0, and never used again. */
typedef int64_t KeyonStream;

/* A source says where a sound is and how it carries. Start from keyon_source. Each call copies it. */
typedef struct KeyonSource {
    float position[3];
    float rotation[4];
    /* The blend goes from 0, plain stereo at any distance, to 1, fully placed. */
    float blend;
    /* The spread goes from 0, a point, to 360, all around. */
    float spread_degrees;
    /* The pan of the plain part, from -1 to 1. */
    float pan;
    /* How much goes to the reverb that all sounds share, from 0 to 4. */
    float reverb;
    /* Occlusion goes from 0, in the open, to 1, behind a wall. */
    float occlusion;
    /* Directivity goes from 0, as loud in all directions, to 1, silent straight behind the source. */
    float directivity;
    /* A KeyonRolloff. */
    int32_t rolloff;
    float min_metres;
    float max_metres;
    /* NULL, or 16 floats from the source's own coordinates to the world's, which replace position and rotation. */
    const float *matrix;
} KeyonSource;

/* A room is a box between two opposite corners. Its walls reflect the sources inside to a listener inside. */
typedef struct KeyonRoom {
    float corners[2][3];
    /* The part of the amplitude that a wall returns, from 0 to 1. */
    float reflectivity;
    /* How much of the reflections goes to the reverb, from 0 to 1. */
    float reverb;
} KeyonRoom;

/* A feed is a stream's samples for one render call: as many frames, at the engine's rate, apart from the output buffer. */
typedef struct KeyonFeed {
    KeyonStream stream;
    const float *samples;
    /* The number of channels is 1, or 2 for left then right. */
    uint32_t channels;
} KeyonFeed;

/* A distance function returns a gain from 0 to 4 in place of the curve's. One of `play` and `stream` is 0. */
typedef float (*KeyonDistanceFunction)(void *user, KeyonPlay play, KeyonStream stream, float metres, float curve_gain);

/* ---- 3D sound: calls ---- */

/* Returns a dry, fully placed point that faces +z, with KEYON_ROLLOFF_INVERSE from 1 to 500 m. */
KeyonSource keyon_source(float x, float y, float z);

/* Places the listener. With no rotation it faces +z. */
int32_t keyon_set_listener(Keyon *keyon, const float position[3], const float rotation[4]);

/* Places the listener by a matrix from the world's coordinates to the head's, as a camera has it. */
int32_t keyon_set_listener_matrix(Keyon *keyon, const float view[16]);

/* Plays a sound at a place. Pitch and flags are as for keyon_play_sound_with. */
KeyonPlay keyon_play_sound_at(Keyon *keyon,
                              const char *name,
                              const KeyonSource *source,
                              float volume,
                              float pitch,
                              uint32_t flags);

/* Moves a playing sound, however it was started. */
int32_t keyon_place_sound(Keyon *keyon, KeyonPlay play, const KeyonSource *source);

/* Says how a placed sound moves, in metres a second, for the Doppler shift. At first it stands still. */
int32_t keyon_set_sound_velocity(Keyon *keyon, KeyonPlay play, float x, float y, float z);

/* Says how the listener moves, in metres a second. Streams are not shifted. */
int32_t keyon_set_listener_velocity(Keyon *keyon, float x, float y, float z);

/* Multiplies all velocities by 0 to 10, and at first by 1. */
int32_t keyon_set_doppler_scale(Keyon *keyon, float scale);

/* Opens a stream. Up to 256 can be open. They have the volume of all sounds. */
KeyonStream keyon_open_stream(Keyon *keyon, const KeyonSource *source);

/* Moves a stream. */
int32_t keyon_place_stream(Keyon *keyon, KeyonStream stream, const KeyonSource *source);

/* Closes a stream. */
int32_t keyon_close_stream(Keyon *keyon, KeyonStream stream);

/* Does the same as keyon_render, with the game's own audio. A stream with no feed is silent. */
void keyon_render_with(Keyon *keyon, float *interleaved_stereo, size_t frames, const KeyonFeed *feeds, size_t count);

/* Sets the room. NULL takes the walls away. */
int32_t keyon_set_room(Keyon *keyon, const KeyonRoom *room);

/* Sets a function that gives the gain for a distance. NULL brings the curves back.
 * It runs inside render calls, so it must not wait or allocate.
 * Keep `user` valid until a render call that began after it was replaced has returned. */
int32_t keyon_set_distance_function(Keyon *keyon, KeyonDistanceFunction function, void *user);

/* Sets how many of the most audible sources get the head's filters: 0 to 512, and at first 32. The others are panned. */
int32_t keyon_set_hrtf_limit(Keyon *keyon, uint32_t sources);

/* With 1, sources are only panned, for speakers. 0, as at first, is for headphones. */
int32_t keyon_set_speaker_mode(Keyon *keyon, int32_t has_speakers);

#ifdef __cplusplus
}
#endif

#endif
