/* Checks the calls that came after the first released header. */

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "keyon.h"

enum { RATE = 48000, TENTH = RATE / 10 };

static uint8_t bank[1 << 16];
static size_t bank_length;
static float floats[2 * TENTH];

/* Renders tenths of a second, and returns the peak of the last. */
static float listen(Keyon *keyon, int tenths) {
    float peak = 0;
    while (tenths-- > 0) keyon_render(keyon, floats, TENTH);
    for (int index = 0; index < 2 * TENTH; index++) peak = fmaxf(peak, fabsf(floats[index]));
    return peak;
}

static void check_groups_and_rules(Keyon *keyon) {
    assert(!strcmp(keyon_name(keyon, KEYON_GROUPS, NULL, 0), "default"));
    assert(keyon_pause_group(keyon, "none") == KEYON_ERROR_NAME);
    assert(keyon_set_sound_rules(keyon, "saucer", 101, 0, 0, 0) == KEYON_ERROR_RANGE);
    assert(keyon_set_sound_rules(keyon, "saucer", 50, 1, 0, 0) == 0);

    KeyonPlay first = keyon_play_sound(keyon, "saucer");
    KeyonPlay second = keyon_play_sound(keyon, "SAUCER");
    float full = listen(keyon, 7);
    assert(!keyon_is_sound_playing(keyon, first) && keyon_is_sound_playing(keyon, second));

    assert(keyon_pause_group(keyon, "default") == 0 && listen(keyon, 2) == 0);
    assert(keyon_set_group_volume(keyon, "default", 0.25f, 0) == 0 && keyon_resume_group(keyon, "default") == 0);
    assert(fabsf(listen(keyon, 7) / full - 0.25f) < 0.03f);

    assert(keyon_set_group_volume(keyon, "default", 4, 0) == 0 && keyon_set_sound_volume(keyon, 4) == 0);
    assert(listen(keyon, 2) == 1 && keyon_set_limiter(keyon, 1) == 0 && listen(keyon, 2) < 0.97f);

    KeyonSource source = keyon_source(0, 0, 2);
    assert(keyon_place_sound(keyon, second, &source) == 0 && keyon_set_sound_velocity(keyon, second, 0, 0, 9) == 0);
    assert(keyon_set_listener_velocity(keyon, NAN, 0, 0) == KEYON_ERROR_RANGE && keyon_set_doppler_scale(keyon, 2) == 0);
    assert(keyon_stop_group(keyon, "default") == 0 && listen(keyon, 3) == 0);
}

static void check_music(Keyon *keyon) {
    assert(keyon_song_name(keyon) == NULL && keyon_song_timing(keyon, NULL, NULL, NULL) == KEYON_ERROR_NO_SONG);
    assert(keyon_set_beat_events(keyon, 1) == 0 && keyon_play_song(keyon, "invaders") == 0);
    assert(keyon_enter_section(keyon, "danger", KEYON_AT_BEAT) == 0 && listen(keyon, 1) > 0.05f);

    KeyonEvent event;
    int bars = 0;
    while (keyon_next_event(keyon, &event) == 1) bars += event.kind == KEYON_EVENT_BAR;
    assert(bars == 1 && keyon_frames_rendered(keyon) == TENTH);

    char state[256];
    snprintf(state, sizeof state, "%s", keyon_save_music(keyon));
    assert(keyon_stop_song(keyon) == 0 && keyon_restore_music(keyon, "nonsense", 0) == KEYON_ERROR_RANGE);
    assert(keyon_restore_music(keyon, state, 0) == 0 && keyon_set_sample_rate(keyon, 2 * RATE) == 0);
    assert(listen(keyon, 2) > 0.01f && !strcmp(keyon_section_name(keyon), "danger"));

    uint32_t bar;
    double beat_in_bar, bpm;
    assert(keyon_song_timing(keyon, &bar, &beat_in_bar, &bpm) == 0);
    assert(bar == 4 && bpm == 112 && fabs(beat_in_bar - 0.2 * 112 / 60) < 0.001);
    assert(keyon_duck_music(keyon, 40, 0) == 0 && keyon_set_music_low_pass(keyon, 100, 0) == 0);
    assert(listen(keyon, 3) < 0.005f);
}

static void check_stingers_and_banks(Keyon *keyon) {
    assert(keyon_set_music_volume(keyon, 0) == 0 && keyon_play_song(keyon, "invaders") == 0 && listen(keyon, 1) == 0);
    assert(keyon_play_sound_with(keyon, "shot", 1, 0, 0, KEYON_ON_BEAT | KEYON_ON_BAR) == KEYON_ERROR_RANGE);
    assert(keyon_play_sound_with(keyon, "shot", 1, 0, 0, KEYON_ON_BEAT | KEYON_RESTART) > 0);
    assert(listen(keyon, 4) == 0 && listen(keyon, 1) > 0.01f);
    assert(keyon_play_stinger(keyon, "shot", KEYON_AT_BAR) == KEYON_ERROR_NAME);
    assert(keyon_play_stinger(keyon, "invaders", KEYON_AT_BAR) == 0);

    assert(keyon_add_bank(keyon, "level", bank, bank_length) == 0 && keyon_name(keyon, KEYON_SONGS, NULL, 1));
    assert(keyon_remove_bank(keyon, "level") == 0 && keyon_remove_bank(keyon, "level") == KEYON_ERROR_NAME);
}

int main(void) {
    FILE *file = fopen("bank.kob", "rb");
    bank_length = fread(bank, 1, sizeof bank, file);
    fclose(file);

    void (*checks[])(Keyon *) = {check_groups_and_rules, check_music, check_stingers_and_banks};
    for (size_t index = 0; index < sizeof checks / sizeof *checks; index++) {
        Keyon *keyon = keyon_open(bank, bank_length, RATE);
        checks[index](keyon);
        keyon_close(keyon);
    }
    fputs(keyon_version(), stdout);
    return 0;
}
