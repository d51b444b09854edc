/* Checks the library's errors and results, and writes 5 s of the song as floats to standard output.
 * It is also built against the first released header, so it keeps to the calls that were in that. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "keyon.h"

enum { RATE = 48000, ODD_BUFFER_FRAMES = 375, SONG_SECONDS = 5, NO_STREAM = 0 };

static uint8_t bank[1 << 16];
static size_t bank_length;
static float floats[2 * RATE];
static int16_t shorts[2 * RATE];

static void read_bank(void) {
    FILE *file = fopen("bank.kob", "rb");
    assert(file != NULL);
    bank_length = fread(bank, 1, sizeof bank, file);
    fclose(file);
}

static void check_errors(Keyon *keyon) {
    assert(keyon_open(NULL, 9, RATE) == NULL);
    assert(keyon_open(bank, 9, RATE) == NULL);
    assert(strlen(keyon_error()) > 0);

    assert(keyon_play_song(NULL, "invaders") == KEYON_ERROR_NULL);
    assert(keyon_play_song(keyon, NULL) == KEYON_ERROR_NULL);
    assert(keyon_next_event(keyon, NULL) == KEYON_ERROR_NULL);

    assert(keyon_play_song(keyon, "none") == KEYON_ERROR_NAME);
    assert(strstr(keyon_error(), "`none`"));
    assert(keyon_pause_song(keyon) == KEYON_ERROR_NO_SONG);
    assert(keyon_set_music_volume(keyon, NAN) == KEYON_ERROR_RANGE);
    assert(keyon_set_sound_mode(keyon, 7) == KEYON_ERROR_RANGE);
    assert(keyon_stop_sound(keyon, 99) == KEYON_ERROR_STALE_PLAY);
    assert(keyon_stop_sound(keyon, -3) == KEYON_ERROR_STALE_PLAY);

    /* These must only not crash. */
    keyon_render(keyon, NULL, 8);
    keyon_close(NULL);
}

/* A bad bank before each buffer must change nothing, and a second engine must give the same in 16 bits. */
static void write_song(Keyon *keyon) {
    Keyon *twin = keyon_open(bank, bank_length, RATE);
    assert(keyon_play_song(keyon, "invaders") == 0);
    assert(keyon_play_song(twin, "invaders") == 0);

    for (int frame = 0; frame < SONG_SECONDS * RATE; frame += ODD_BUFFER_FRAMES) {
        assert(keyon_replace_bank(keyon, bank, bank_length - 1) == KEYON_ERROR_BANK);
        keyon_render(keyon, floats, ODD_BUFFER_FRAMES);
        keyon_render_i16(twin, shorts, ODD_BUFFER_FRAMES);
        for (int index = 0; index < 2 * ODD_BUFFER_FRAMES; index++) {
            assert(fabs(shorts[index] - 32767.5 * floats[index]) <= 1);
        }
        fwrite(floats, sizeof(float), 2 * ODD_BUFFER_FRAMES, stdout);
    }
    keyon_close(twin);
}

static void check_song_queries(Keyon *keyon) {
    KeyonEvent event;
    assert(keyon_next_event(keyon, &event) == 1);
    assert(event.kind == KEYON_EVENT_SECTION);
    assert(strcmp(event.name, "calm") == 0);

    double seconds = 0;
    double beat = 0;
    assert(keyon_song_position(keyon, &seconds, &beat) == 0);
    assert(fabs(seconds - SONG_SECONDS) < 0.01);
    assert(fabs(beat - 9.33) < 0.01);

    assert(keyon_song_seconds(keyon, "invaders", &seconds) == 0);
    assert(seconds > 8);
    assert(strcmp(keyon_name(keyon, KEYON_SECTIONS, "invaders", 1), "danger") == 0);
}

static void check_song_requests(Keyon *keyon) {
    assert(keyon_enter_section(keyon, "danger", KEYON_AT_BAR) == 0);
    assert(keyon_set_layer(keyon, "drums", 0, 1) == 0);
    assert(keyon_pause_song(keyon) == 0);
    assert(keyon_resume_song(keyon) == 0);
    assert(keyon_seek_song(keyon, 1) == 0);
    assert(keyon_set_tempo_scale(keyon, 2) == 0);
    assert(keyon_crossfade_to(keyon, "invaders", 1) == 0);
}

static void check_a_sound_and_the_ending(Keyon *keyon) {
    assert(keyon_set_sound_volume(keyon, 2) == 0);
    assert(keyon_set_voice_limit(keyon, 4) == 0);
    KeyonPlay play = keyon_play_sound_with(keyon, "saucer", 1, -1, 3, KEYON_RESTART);
    assert(keyon_adjust_sound(keyon, play, 1, 1, 0) == 0);
    assert(keyon_is_sound_playing(keyon, play) == 1);

    assert(keyon_release_sound(keyon, play) == 0);
    assert(keyon_fade_out_song(keyon, 1) == 0);
    for (int second = 0; second < 20; second++) {
        keyon_render(keyon, floats, RATE);
    }
    assert(keyon_is_silent(keyon) == 1);
    assert(keyon_is_song_playing(keyon) == 0);
    assert(keyon_stop_sound(keyon, play) == KEYON_ERROR_STALE_PLAY);
    assert(keyon_stop_all_sounds(keyon) == 0);
}

static void check_a_full_queue(Keyon *keyon) {
    while (keyon_stop_song(keyon) == 0) {
        /* Nothing renders, so the requests pile up. */
    }
    assert(keyon_play_sound(keyon, "shot") == KEYON_ERROR_QUEUE_FULL);
}

/* A distance function that stores the distance where `user` points. */
static float store_distance(void *user, KeyonPlay play, KeyonStream stream, float metres, float curve_gain) {
    assert((play == 0) != (stream == 0));
    assert(curve_gain < 1);
    *(float *)user = metres;
    return 1;
}

/* Returns the right ear's energy over the left's, for a second that starts with a click in the stream. */
static double right_over_left(Keyon *keyon, KeyonStream stream) {
    static const float click[RATE] = {0.5f};
    KeyonFeed feed = {stream, click, 1};
    keyon_render_with(keyon, floats, RATE, &feed, 1);

    double energy[2] = {0, 0};
    for (int index = 0; index < 2 * RATE; index++) {
        energy[index % 2] += floats[index] * floats[index];
    }
    return energy[1] / energy[0];
}

static void check_a_placed_stream(Keyon *keyon) {
    const float origin[3] = {0, 0, 0};
    const float turned_around[4] = {0, 1, 0, 0};
    const float shifted_right[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1};

    KeyonRoom room = {{{-9, -9, -9}, {9, 9, 9}}, 0.1f, 0};
    KeyonSource source = keyon_source(2, 0, 0);
    KeyonStream stream = keyon_open_stream(keyon, &source);
    assert(stream > 0);
    assert(keyon_set_room(keyon, &room) == 0);
    assert(right_over_left(keyon, stream) > 4);

    assert(keyon_set_listener(keyon, origin, turned_around) == 0);
    assert(right_over_left(keyon, stream) < 0.25);

    /* The one matrix puts the source 3 m to the right, and as a view it puts the listener 3 m to the left. */
    float metres = 0;
    source.matrix = shifted_right;
    assert(keyon_set_listener_matrix(keyon, shifted_right) == 0);
    assert(keyon_place_stream(keyon, stream, &source) == 0);
    assert(keyon_set_distance_function(keyon, store_distance, &metres) == 0);
    assert(right_over_left(keyon, stream) > 4);
    assert(metres == 6);

    assert(keyon_set_room(keyon, NULL) == 0);
    assert(keyon_set_distance_function(keyon, NULL, NULL) == 0);
    assert(keyon_close_stream(keyon, stream) == 0);
    assert(keyon_close_stream(keyon, stream) == KEYON_ERROR_STALE_PLAY);
}

static void check_a_placed_sound(Keyon *keyon) {
    KeyonSource source = keyon_source(-5, 0, 0);
    KeyonPlay play = keyon_play_sound_at(keyon, "saucer", &source, 1, 0, 0);
    assert(keyon_set_hrtf_limit(keyon, 8) == 0);
    assert(keyon_set_speaker_mode(keyon, 1) == 0);
    assert(right_over_left(keyon, NO_STREAM) < 0.5);

    source.occlusion = 2;
    assert(keyon_place_sound(keyon, play, &source) == KEYON_ERROR_RANGE);
    assert(strstr(keyon_error(), "occlusion"));
    assert(keyon_place_sound(keyon, play, NULL) == KEYON_ERROR_NULL);
}

int main(void) {
    read_bank();

    Keyon *keyon = keyon_open(bank, bank_length, RATE);
    check_errors(keyon);
    write_song(keyon);
    check_song_queries(keyon);
    check_song_requests(keyon);
    check_a_sound_and_the_ending(keyon);
    check_a_full_queue(keyon);
    keyon_close(keyon);

    keyon = keyon_open(bank, bank_length, RATE);
    check_a_placed_stream(keyon);
    check_a_placed_sound(keyon);
    keyon_close(keyon);
    return 0;
}
