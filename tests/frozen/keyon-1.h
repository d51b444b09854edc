/* Keyon: plays the banks (.kob) that the Keyon tracker exports. MIT OR Apache-2.0.
 *
 * Threads: one thread may render while one other makes the remaining calls. keyon_close overlaps none.
 * No call waits for the other thread. A request takes effect on the first frame of the next render call.
 *
 * Errors: a call that fails changes nothing, returns a negative KeyonError or NULL, and leaves its text in
 * keyon_error. A null pointer is such an error. Names are UTF-8. Volumes are factors from 0 to 4, and
 * fades last 0 to 600 seconds.
 */

#ifndef KEYON_H
#define KEYON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Keyon Keyon;

/* Names one play of a sound. It is above 0, and never used again. */
typedef int64_t KeyonPlay;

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
    /* A fault in Keyon itself. */
    KEYON_ERROR_INTERNAL = -8
};

enum KeyonBoundary { KEYON_AT_BEAT = 0, KEYON_AT_BAR = 1, KEYON_AT_SECTION_END = 2 };

/* In priority mode only the sound that comes first in the project is heard, and the others are cancelled. */
enum KeyonSoundMode { KEYON_MODE_MIX = 0, KEYON_MODE_PRIORITY = 1 };

/* Stops earlier plays of the same sound, which otherwise overlap with the new one. */
enum KeyonPlayFlag { KEYON_RESTART = 1 };

enum KeyonEventKind { KEYON_EVENT_CUE = 0, KEYON_EVENT_SECTION = 1, KEYON_EVENT_END = 2 };

enum KeyonNameKind { KEYON_SONGS = 0, KEYON_SOUNDS = 1, KEYON_SECTIONS = 2, KEYON_LAYERS = 3 };

typedef struct KeyonEvent {
    /* Its place in the song, from 0. */
    double beat;
    /* How many frames had been rendered before it. */
    uint64_t frame;
    int32_t kind;
    /* Of the cue, the section, or the song that has ended. Valid until the next keyon_next_event. */
    const char *name;
} KeyonEvent;

/* ---- The engine ---- */

/* Copies the bank. The rate is from 8,000 to 192,000 Hz. */
Keyon *keyon_open(const uint8_t *bank, size_t length, uint32_t sample_rate);

/* NULL is allowed. */
void keyon_close(Keyon *keyon);

/* Why this thread's last failed call failed. Valid until another fails on this thread. */
const char *keyon_error(void);

/* The audio thread's calls. They overwrite 2 * frames samples, left then right, and never allocate, free or lock.
 * With no engine they write silence. */
void keyon_render(Keyon *keyon, float *interleaved_stereo, size_t frames);
void keyon_render_i16(Keyon *keyon, int16_t *interleaved_stereo, size_t frames);

/* Hot reload. The song, its place, layers and volumes stay. A bad bank leaves the old one playing. */
int32_t keyon_replace_bank(Keyon *keyon, const uint8_t *bank, size_t length);

int32_t keyon_set_music_volume(Keyon *keyon, float volume);
int32_t keyon_set_sound_volume(Keyon *keyon, float volume);

/* 1 once nothing plays and every tail has ended, else 0. */
int32_t keyon_is_silent(Keyon *keyon);

/* Takes the oldest event that has been rendered and returns 1, or returns 0. Up to 256 wait. */
int32_t keyon_next_event(Keyon *keyon, KeyonEvent *event);

/* The bank's names by index, and NULL past the last. `song` is for sections and layers, and otherwise may be NULL.
 * Valid until the next keyon_name. */
const char *keyon_name(Keyon *keyon, int32_t kind, const char *song, uint32_t index);

/* ---- Songs ---- */

int32_t keyon_play_song(Keyon *keyon, const char *name);

/* Fades a song in from its start, and any other out. */
int32_t keyon_crossfade_to(Keyon *keyon, const char *name, float seconds);

/* Cuts the notes; echo and reverb die away. */
int32_t keyon_stop_song(Keyon *keyon);
int32_t keyon_fade_out_song(Keyon *keyon, float seconds);
int32_t keyon_pause_song(Keyon *keyon);
int32_t keyon_resume_song(Keyon *keyon);

/* Goes to where the song would be after this long, following its loop. */
int32_t keyon_seek_song(Keyon *keyon, double seconds);

/* 0.25 to 4 times as fast, at the same pitch. */
int32_t keyon_set_tempo_scale(Keyon *keyon, float scale);

/* On the very frame of the next KeyonBoundary. A later call replaces one that waits. */
int32_t keyon_enter_section(Keyon *keyon, const char *name, int32_t boundary);

/* Later songs start with the layer at this volume. */
int32_t keyon_set_layer(Keyon *keyon, const char *name, float volume, float fade_seconds);

/* 1 until it ends or is stopped, also while it is paused; else 0. */
int32_t keyon_is_song_playing(Keyon *keyon);

/* As of the last render call. Either result may be NULL. */
int32_t keyon_song_position(Keyon *keyon, double *seconds, double *beat);

/* The length of a song's intro and one pass of its loop. */
int32_t keyon_song_seconds(Keyon *keyon, const char *name, double *seconds);

/* ---- Sounds ---- */

/* The first play is the sound as designed. Later ones have its variation. */
KeyonPlay keyon_play_sound(Keyon *keyon, const char *name);

/* Pan is from -1 to 1, and pitch from -48 to 48 semitones. `flags` is 0 or KEYON_RESTART. */
KeyonPlay keyon_play_sound_with(Keyon *keyon, const char *name, float volume, float pan, float pitch, uint32_t flags);
int32_t keyon_adjust_sound(Keyon *keyon, KeyonPlay play, float volume, float pan, float pitch);

/* Lets it go into its release. This is how a sound that loops is ended. */
int32_t keyon_release_sound(Keyon *keyon, KeyonPlay play);
int32_t keyon_stop_sound(Keyon *keyon, KeyonPlay play);
int32_t keyon_stop_all_sounds(Keyon *keyon);

/* 1 or 0. */
int32_t keyon_is_sound_playing(Keyon *keyon, KeyonPlay play);
int32_t keyon_set_sound_mode(Keyon *keyon, int32_t mode);

/* 1 to 256 sounds at once, and at first 64. Beyond that the least audible fades out. */
int32_t keyon_set_voice_limit(Keyon *keyon, uint32_t sounds);

/* ---- 3D sound ----
 *
 * A library built with --no-default-features leaves these out. Units are metres, with +x right, +y up and +z ahead.
 * Rotations are quaternions as x, y, z, w, and matrices are column-major. Set what moves once a frame: it is smoothed.
 * The head is the MIT KEMAR set. Credit "Bill Gardner and Keith Martin, MIT Media Lab, 1994" in your game.
 */

/* Names a place for the game's own audio. It is above 0, and never used again. */
typedef int64_t KeyonStream;

/* From the minimum distance on: 6 or 12 dB for each doubling, a straight line, or no change.
 * All but the last are silent from the maximum. */
enum KeyonRolloff {
    KEYON_ROLLOFF_INVERSE = 0,
    KEYON_ROLLOFF_INVERSE_SQUARE = 1,
    KEYON_ROLLOFF_LINEAR = 2,
    KEYON_ROLLOFF_NONE = 3
};

/* Start from keyon_source. Each call copies it. */
typedef struct KeyonSource {
    float position[3];
    float rotation[4];
    /* From 0, plain stereo at any distance, to 1, fully placed. */
    float blend;
    /* From 0, a point, to 360, all around. */
    float spread_degrees;
    /* Of the plain part, from -1 to 1. */
    float pan;
    /* How much goes to the reverb that all sounds share, from 0 to 4. */
    float reverb;
    /* From 0, in the open, to 1, behind a wall. */
    float occlusion;
    /* From 0, as loud in all directions, to 1, silent straight behind it. */
    float directivity;
    int32_t rolloff;
    float min_metres;
    float max_metres;
    /* NULL, or 16 floats from its own coordinates to the world's, which replace position and rotation. */
    const float *matrix;
} KeyonSource;

/* A box between two opposite corners. Its walls reflect the sources inside to a listener inside. */
typedef struct KeyonRoom {
    float corners[2][3];
    /* The part of the amplitude that a wall returns, from 0 to 1. */
    float reflectivity;
    /* How much of the reflections goes to the reverb, from 0 to 1. */
    float reverb;
} KeyonRoom;

/* A stream's samples for one render call: as many frames, at the engine's rate, apart from the output buffer. */
typedef struct KeyonFeed {
    KeyonStream stream;
    const float *samples;
    /* 1, or 2 for left then right. */
    uint32_t channels;
} KeyonFeed;

/* Returns a gain from 0 to 4 in place of the curve's. One of `play` and `stream` is 0. */
typedef float (*KeyonDistanceFunction)(void *user, KeyonPlay play, KeyonStream stream, float metres, float curve_gain);

/* A dry, fully placed point that faces +z, with KEYON_ROLLOFF_INVERSE from 1 to 500 m. */
KeyonSource keyon_source(float x, float y, float z);

/* With no rotation it faces +z. */
int32_t keyon_set_listener(Keyon *keyon, const float position[3], const float rotation[4]);

/* From the world's coordinates to the head's, as a camera has it. */
int32_t keyon_set_listener_matrix(Keyon *keyon, const float view[16]);

KeyonPlay keyon_play_sound_at(Keyon *keyon, const char *name, const KeyonSource *source, float volume, float pitch,
                              uint32_t flags);

/* Moves a playing sound, however it was started. */
int32_t keyon_place_sound(Keyon *keyon, KeyonPlay play, const KeyonSource *source);

/* Up to 256 can be open. They have the volume of all sounds. */
KeyonStream keyon_open_stream(Keyon *keyon, const KeyonSource *source);
int32_t keyon_place_stream(Keyon *keyon, KeyonStream stream, const KeyonSource *source);
int32_t keyon_close_stream(Keyon *keyon, KeyonStream stream);

/* keyon_render, with the game's own audio. A stream with no feed is silent. */
void keyon_render_with(Keyon *keyon, float *interleaved_stereo, size_t frames, const KeyonFeed *feeds, size_t count);

/* NULL takes the walls away. */
int32_t keyon_set_room(Keyon *keyon, const KeyonRoom *room);

/* The function runs inside render calls, so it must not wait or allocate. NULL brings the curves back.
 * Keep `user` valid until a render call that began after it was replaced has returned. */
int32_t keyon_set_distance_function(Keyon *keyon, KeyonDistanceFunction function, void *user);

/* How many of the most audible sources get the head's filters: 0 to 512, and at first 32. The others are panned. */
int32_t keyon_set_hrtf_limit(Keyon *keyon, uint32_t sources);

/* 1 only pans, for speakers. 0, as at first, is for headphones. */
int32_t keyon_set_speaker_mode(Keyon *keyon, int32_t has_speakers);

#ifdef __cplusplus
}
#endif

#endif
