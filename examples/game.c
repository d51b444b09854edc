/* Plays a bank's first song through SDL 2, and reloads the bank whenever its file changes.
 *
 *   cargo build --release -p keyon-c
 *   cc examples/game.c -Icrates/c/include target/release/libkeyon_c.a $(sdl2-config --cflags --libs) -lm -o game
 *   keyon build music.keyon -o audio --watch &
 *   ./game audio/bank.kob
 */

#include <SDL.h>
#include <stdio.h>
#include <string.h>

#include "keyon.h"

static void render(void *keyon, Uint8 *stream, int bytes) {
    keyon_render(keyon, (float *)stream, (size_t)bytes / (2 * sizeof(float)));
}

int main(int count, char **arguments) {
    size_t length = 0;
    uint8_t *bank = count == 2 ? SDL_LoadFile(arguments[1], &length) : NULL;
    Keyon *keyon = keyon_open(bank, length, 48000);
    if (keyon == NULL || keyon_play_song(keyon, keyon_name(keyon, KEYON_SONGS, NULL, 0)) < 0) {
        fprintf(stderr, "usage: game BANK (%s)\n", keyon_error());
        return 1;
    }
    SDL_AudioSpec wanted = {.freq = 48000, .format = AUDIO_F32SYS, .channels = 2, .samples = 512};
    wanted.callback = render;
    wanted.userdata = keyon;
    SDL_AudioDeviceID device = SDL_Init(SDL_INIT_AUDIO) ? 0 : SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (device == 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_PauseAudioDevice(device, 0);

    while (!SDL_QuitRequested() && !keyon_is_silent(keyon)) {
        KeyonEvent event;
        while (keyon_next_event(keyon, &event) == 1) {
            fprintf(stderr, "%s at beat %g\n", event.name, event.beat);
        }
        size_t new_length = 0;
        uint8_t *new_bank = SDL_LoadFile(arguments[1], &new_length);
        if (new_bank != NULL && (new_length != length || memcmp(new_bank, bank, length) != 0)) {
            fprintf(stderr, "%s\n", keyon_replace_bank(keyon, new_bank, new_length) < 0 ? keyon_error() : "reloaded");
            SDL_free(bank);
            bank = new_bank;
            length = new_length;
        } else {
            SDL_free(new_bank);
        }
        SDL_Delay(100);
    }
    SDL_CloseAudioDevice(device);
    keyon_close(keyon);
    SDL_free(bank);
    SDL_Quit();
    return 0;
}
