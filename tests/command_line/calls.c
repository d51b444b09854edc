/* Checks the library's errors and results, and writes 5 s of the song as floats to standard output. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "keyon.h"

enum { RATE = 48000, ODD_BUFFER = 375 };
static uint8_t bank[1 << 16];
static float floats[2 * RATE];
static int16_t shorts[2 * RATE];

static void check_errors(Keyon *keyon) {
    assert(keyon_open(NULL, 9, RATE) == NULL && keyon_open(bank, 9, RATE) == NULL && strlen(keyon_error()) > 0);
    assert(keyon_play_song(NULL, "invaders") == KEYON_ERROR_NULL && keyon_play_song(keyon, NULL) == KEYON_ERROR_NULL);
    assert(keyon_play_song(keyon, "none") == KEYON_ERROR_NAME && strstr(keyon_error(), "`none`"));
    assert(keyon_pause_song(keyon) == KEYON_ERROR_NO_SONG && keyon_next_event(keyon, NULL) == KEYON_ERROR_NULL);
    assert(keyon_set_music_volume(keyon, NAN) == KEYON_ERROR_RANGE && keyon_set_sound_mode(keyon, 7) == KEYON_ERROR_RANGE);
    assert(keyon_stop_sound(keyon, 99) == KEYON_ERROR_STALE_PLAY && keyon_stop_sound(keyon, -3) == KEYON_ERROR_STALE_PLAY);
    keyon_render(keyon, NULL, 8);
    keyon_close(NULL);
}

static void check_calls(Keyon *keyon) {
    KeyonEvent event;
    double seconds = 0, beat = 0;
    assert(keyon_next_event(keyon, &event) == 1 && event.kind == KEYON_EVENT_SECTION && !strcmp(event.name, "calm"));
    assert(keyon_song_position(keyon, &seconds, &beat) == 0 && fabs(seconds - 5) < 0.01 && fabs(beat - 9.33) < 0.01);
    assert(keyon_song_seconds(keyon, "invaders", &seconds) == 0 && seconds > 8);
    assert(!strcmp(keyon_name(keyon, KEYON_SECTIONS, "invaders", 1), "danger"));
    assert(keyon_enter_section(keyon, "danger", KEYON_AT_BAR) == 0 && keyon_set_layer(keyon, "drums", 0, 1) == 0);
    assert(keyon_pause_song(keyon) == 0 && keyon_resume_song(keyon) == 0 && keyon_seek_song(keyon, 1) == 0);
    assert(keyon_set_tempo_scale(keyon, 2) == 0 && keyon_crossfade_to(keyon, "invaders", 1) == 0);
    assert(keyon_set_sound_volume(keyon, 2) == 0 && keyon_set_voice_limit(keyon, 4) == 0);
    KeyonPlay play = keyon_play_sound_with(keyon, "saucer", 1, -1, 3, KEYON_RESTART);
    assert(keyon_adjust_sound(keyon, play, 1, 1, 0) == 0 && keyon_is_sound_playing(keyon, play) == 1);
    assert(keyon_release_sound(keyon, play) == 0 && keyon_fade_out_song(keyon, 1) == 0);
    for (int second = 0; second < 20; second++) keyon_render(keyon, floats, RATE);
    assert(keyon_is_silent(keyon) == 1 && keyon_is_song_playing(keyon) == 0);
    assert(keyon_stop_sound(keyon, play) == KEYON_ERROR_STALE_PLAY && keyon_stop_all_sounds(keyon) == 0);
    while (keyon_stop_song(keyon) == 0) {}
    assert(keyon_play_sound(keyon, "shot") == KEYON_ERROR_QUEUE_FULL);
}

static float keep_distance(void *user, KeyonPlay play, KeyonStream stream, float metres, float curve_gain) {
    assert((play == 0) != (stream == 0) && curve_gain < 1);
    *(float *)user = metres;
    return 1;
}

/* The right ear's energy over the left's, for a second that starts with a click in the stream. */
static double lean(Keyon *keyon, KeyonStream stream) {
    static const float click[RATE] = {0.5f};
    KeyonFeed feed = {stream, click, 1};
    double energy[2] = {0, 0};
    keyon_render_with(keyon, floats, RATE, &feed, 1);
    for (int index = 0; index < 2 * RATE; index++) energy[index % 2] += floats[index] * floats[index];
    return energy[1] / energy[0];
}

static void check_space(Keyon *keyon) {
    const float origin[3] = {0, 0, 0}, turned_around[4] = {0, 1, 0, 0};
    const float shifted[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1};
    float metres = 0;
    KeyonRoom room = {{{-9, -9, -9}, {9, 9, 9}}, 0.1f, 0};
    KeyonSource source = keyon_source(2, 0, 0);
    KeyonStream stream = keyon_open_stream(keyon, &source);
    assert(stream > 0 && keyon_set_room(keyon, &room) == 0 && lean(keyon, stream) > 4);
    assert(keyon_set_listener(keyon, origin, turned_around) == 0 && lean(keyon, stream) < 0.25);
    source.matrix = shifted;
    assert(keyon_set_listener_matrix(keyon, shifted) == 0 && keyon_place_stream(keyon, stream, &source) == 0);
    assert(keyon_set_distance_function(keyon, keep_distance, &metres) == 0 && lean(keyon, stream) > 4 && metres == 6);
    assert(keyon_set_room(keyon, NULL) == 0 && keyon_set_distance_function(keyon, NULL, NULL) == 0);
    assert(keyon_close_stream(keyon, stream) == 0 && keyon_close_stream(keyon, stream) == KEYON_ERROR_STALE_PLAY);

    source = keyon_source(-5, 0, 0);
    KeyonPlay play = keyon_play_sound_at(keyon, "saucer", &source, 1, 0, 0);
    assert(keyon_set_hrtf_limit(keyon, 8) == 0 && keyon_set_speaker_mode(keyon, 1) == 0 && lean(keyon, 0) < 0.5);
    source.occlusion = 2;
    assert(keyon_place_sound(keyon, play, &source) == KEYON_ERROR_RANGE && strstr(keyon_error(), "occlusion"));
    assert(keyon_place_sound(keyon, play, NULL) == KEYON_ERROR_NULL);
    keyon_close(keyon);
}

int main(void) {
    size_t length = fread(bank, 1, sizeof bank, fopen("bank.kob", "rb"));
    Keyon *keyon = keyon_open(bank, length, RATE), *twin = keyon_open(bank, length, RATE);
    check_errors(keyon);
    assert(keyon_play_song(keyon, "invaders") == 0 && keyon_play_song(twin, "invaders") == 0);
    for (int frame = 0; frame < 5 * RATE; frame += ODD_BUFFER) {
        assert(keyon_replace_bank(keyon, bank, length - 1) == KEYON_ERROR_BANK);
        keyon_render(keyon, floats, ODD_BUFFER);
        keyon_render_i16(twin, shorts, ODD_BUFFER);
        for (int index = 0; index < 2 * ODD_BUFFER; index++) assert(fabs(shorts[index] - 32767.5 * floats[index]) <= 1);
        fwrite(floats, sizeof(float), 2 * ODD_BUFFER, stdout);
    }
    check_calls(keyon);
    check_space(keyon_open(bank, length, RATE));
    keyon_close(keyon);
    keyon_close(twin);
    return 0;
}
