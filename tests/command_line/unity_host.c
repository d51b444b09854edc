/* A host for the Unity plugin. It knows only the published offsets for 64-bit systems.
 *
 *   unity_host LIBRARY                 checks the interface
 *   unity_host LIBRARY RATE BLOCK      writes 4 s of a 1 kHz sine that circles twice a second, as stereo floats
 */

#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AT(type, base, offset) (*(type *)((char *)(base) + (offset)))
typedef int32_t (*Call)(void *);
typedef int32_t (*Process)(void *, float *, float *, uint32_t, int32_t, int32_t);
typedef int32_t (*Set)(void *, int32_t, float);
typedef int32_t (*Get)(void *, int32_t, float *, char *);
typedef int32_t (*Distance)(void *, float, float, float *);
typedef int32_t (*Entry)(void ***);

enum { FRAMES = 4800, NEWEST = 0x010402 };
typedef struct { void *definition; uint64_t state[10], data[20]; } Effect;
static void **definitions;
static float audio[2 * FRAMES], other[2 * FRAMES];

static void place(Effect *effect, float x, float y, float z) {
    memcpy(&AT(float, effect->data, 64 + 48), (float[]){x, y, z}, 12);
}

static Effect *create(int kind, uint32_t rate, uint32_t version) {
    Effect *effect = calloc(1, sizeof *effect);
    effect->definition = definitions[kind];
    AT(uint32_t, effect->state, 0) = 80;
    AT(uint32_t, effect->state, 4) = rate;
    AT(uint32_t, effect->state, 40) = 1;
    AT(void *, effect->state, 48) = effect;
    AT(void *, effect->state, 56) = kind == 0 ? effect->data : NULL;
    AT(uint32_t, effect->state, 68) = version;
    for (int cell = 0; cell < 16; cell += 5) AT(float, effect->data, 4 * cell) = AT(float, effect->data, 64 + 4 * cell) = 1;
    AT(float, effect->data, 128) = 1;
    AT(float, effect->data, 152) = 2;
    AT(float, effect->data, 156) = 20;
    place(effect, 1, 0, 0);
    assert(AT(Call, effect->definition, 64)(effect->state) == 0);
    return effect;
}

static void release(Effect *effect) {
    assert(AT(Call, effect->definition, 72)(effect->state) == 0);
    free(effect);
}

static int32_t set(Effect *effect, int32_t index, float value) {
    return AT(Set, effect->definition, 112)(effect->state, index, value);
}

static void process(Effect *effect, float *samples, uint32_t frames) {
    assert(AT(Process, effect->definition, 88)(effect->state, samples, samples, frames, 2, 2) == 0);
}

/* Leaves its response to a click in `audio`. */
static void click(Effect *effect, uint32_t block) {
    memset(audio, 0, sizeof audio);
    audio[0] = audio[1] = 1;
    for (uint32_t done = 0; done < FRAMES; done += block)
        process(effect, audio + 2 * done, done + block > FRAMES ? FRAMES - done : block);
}

static double energy(int ear, int from) {
    double sum = 0;
    for (int frame = from; frame < FRAMES; frame++) sum += audio[2 * frame + ear] * audio[2 * frame + ear];
    return sum;
}

static void check_parameters(int kind) {
    Effect *effect = create(kind, 48000, NEWEST);
    void *definition = effect->definition;
    Get get = AT(Get, definition, 120);
    int32_t count = AT(int32_t, definition, 20);
    assert(AT(uint32_t, definition, 0) == 136 && AT(uint32_t, definition, 4) == 64 && AT(uint32_t, definition, 8) == NEWEST);
    assert(AT(uint64_t, definition, 24) == (kind == 0 ? 2 : 0) && strstr(&AT(char, definition, 32), "Keyon") && count > 0);
    for (int32_t index = 0; index < count; index++) {
        char *parameter = AT(char *, definition, 104) + 64 * index, text[1] = "x";
        float value;
        assert(*parameter && *AT(char *, parameter, 32) && get(effect->state, index, NULL, NULL) == 0);
        assert(get(effect->state, index, &value, text) == 0 && value == AT(float, parameter, 48) && !*text);
        assert(set(effect, index, 1e9f) == 0 && set(effect, index, NAN) == 1);
        assert(get(effect->state, index, &value, NULL) == 0 && value == AT(float, parameter, 44));
    }
    assert(set(effect, count, 0) == 1 && set(effect, -1, 0) == 1 && get(effect->state, count, NULL, NULL) == 1);
    release(effect);
}

static float distance_gain(uint32_t version, float metres) {
    Effect *effect = create(0, 48000, version);
    float gain;
    assert(AT(Distance, effect->data, 144)(effect->state, metres, 0.3f, &gain) == 0 && gain == 0.3f);
    assert(set(effect, 0, 0.5f) == 0 && set(effect, 1, 0.125f) == 0 && set(effect, 2, 1) == 0);
    assert(AT(Distance, effect->data, 144)(effect->state, metres, 0.5f, &gain) == 0);
    release(effect);
    return gain - 0.375f;
}

static void check_placing(uint32_t rate) {
    Effect *effect = create(0, rate, NEWEST);
    click(effect, 1024);
    assert(energy(1, 0) > 3 * energy(0, 0));
    memcpy(other, audio, sizeof audio);
    for (uint32_t block = 1; block < 2 * FRAMES; block = 3 * block + 4) {
        assert(AT(Call, effect->definition, 80)(effect->state) == 0);
        click(effect, block);
        assert(!memcmp(audio, other, sizeof audio));
    }
    /* The listener lies on the right ear, under the source. */
    memcpy(effect->data, (float[]){0, 1, 0, 0, -1, 0, 0, 0}, 32);
    place(effect, 0, 1, 0);
    click(effect, 512);
    double open = energy(0, 0);
    assert(open > 3 * energy(1, 0) && energy(0, 600) == 0);
    assert(set(effect, 3, 1) == 0);
    click(effect, 512);
    assert(energy(0, 0) < open / 16);
    assert(set(effect, 6, 8) == 0 && set(effect, 7, 8) == 0 && set(effect, 8, 8) == 0);
    click(effect, 512);
    assert(energy(0, rate / 100) > 0);
    for (int offset = 0; offset < 144; offset += 4) {
        float kept = AT(float, effect->data, offset);
        for (int kind = 0; kind < 4; kind++) {
            AT(float, effect->data, offset) = audio[2] = (float[]){NAN, INFINITY, -1e19f, 0}[kind];
            audio[0] = 1;
            process(effect, audio, 300);
            assert(isfinite(energy(0, 0) + energy(1, 0)));
        }
        AT(float, effect->data, offset) = kept;
    }
    release(effect);
}

static void check_copying_through(void) {
    Effect *old = create(0, 48000, 0x010200), *flat = create(0, 48000, NEWEST);
    click(old, 512);
    assert(audio[0] == 1 && energy(0, 0) == 1 && AT(void *, old->data, 144) == NULL);
    assert(AT(Process, flat->definition, 88)(flat->state, audio, other, 100, 6, 6) == 0 && !memcmp(audio, other, 2400));
    AT(float, flat->data, 128) = 0;
    AT(float, flat->data, 140) = 0.5f;
    click(flat, 512);
    assert(audio[0] == 0.5f && audio[1] == 1);
    release(old);
    release(flat);
}

/* The energy that the reverb adds for some sources with the same send. */
static double tail(int count, float mix) {
    Effect *reverb = create(1, 48000, NEWEST);
    for (int index = 0; index < count; index++) {
        Effect *source = create(0, 48000, NEWEST);
        AT(float, source->data, 132) = mix;
        click(source, 333);
        release(source);
    }
    click(reverb, FRAMES);
    assert(audio[0] == 1);
    release(reverb);
    return energy(0, 1);
}

static void write_orbit(uint32_t rate, uint32_t block) {
    const double tau = 8 * atan(1);
    Effect *effect = create(0, rate, NEWEST);
    for (uint32_t done = 0; done < 4 * rate; done += block) {
        place(effect, sin(2 * tau * done / rate), 0, cos(2 * tau * done / rate));
        for (uint32_t index = 0; index < 2 * block; index++) audio[index] = 0.25 * sin(1000 * tau * (done + index / 2) / rate);
        process(effect, audio, block);
        fwrite(audio, 8, block, stdout);
    }
    release(effect);
}

int main(int count, char **arguments) {
    void *symbol = dlsym(dlopen(arguments[1], RTLD_NOW), "UnityGetAudioEffectDefinitions");
    Entry entry;
    memcpy(&entry, &symbol, sizeof entry);
    assert(entry(&definitions) == 2);
    if (count == 4) return write_orbit(atoi(arguments[2]), atoi(arguments[3])), 0;

    check_parameters(0);
    check_parameters(1);
    assert(distance_gain(NEWEST, 1) == 1 && distance_gain(NEWEST, 8) == 0.25f && distance_gain(0x010400, 8) == 0.125f);
    assert(fabs(distance_gain(NEWEST, 99) - 0.1) < 1e-6);
    for (uint32_t rate = 11025; rate < 100000; rate *= 2) check_placing(rate);
    check_copying_through();
    assert(tail(1, 0) == 0 && tail(1, 0.5f) > 1e-4 && fabs(tail(4, 0.25f) / tail(1, 0.5f) - 4) < 0.01);
    return 0;
}
