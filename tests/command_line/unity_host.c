/* A host for the Unity plugin.
 *
 *   unity_host LIBRARY                 checks the interface
 *   unity_host LIBRARY RATE BLOCK      writes 4 s of a 1 kHz sine that circles twice a second, as stereo floats
 */

#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unity_abi.h"

enum { RATE = 48000, FRAMES = 4800 };
enum { LEFT, RIGHT };
enum { SPATIALIZER, REVERB, EFFECT_COUNT };
/* The spatializer's parameters. */
enum { SOURCE_CURVE, FIXED_VOLUME, INVERSE_CURVE, OCCLUSION, ROOM_WIDTH = 6, ROOM_HEIGHT, ROOM_DEPTH };
/* Where a column-major matrix has its position. */
enum { POSITION_X = 12, POSITION_Y, POSITION_Z };

typedef struct {
    const Definition *definition;
    State state;
    SpatializerData data;
} Effect;

static Definition **definitions;
static float audio[2 * FRAMES];
static float other_audio[2 * FRAMES];

static void place(Effect *effect, float x, float y, float z) {
    effect->data.source[POSITION_X] = x;
    effect->data.source[POSITION_Y] = y;
    effect->data.source[POSITION_Z] = z;
}

/* A spatializer starts 1 m to the right of the listener. */
static Effect *create(int kind, uint32_t rate, uint32_t host_version) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    Effect *effect = calloc(1, sizeof *effect);
    effect->definition = definitions[kind];
    effect->state.size = sizeof(State);
    effect->state.rate = rate;
    effect->state.flags = IS_PLAYING;
    effect->state.internal = effect;
    effect->state.spatializer = kind == SPATIALIZER ? &effect->data : NULL;
    effect->state.host_version = host_version;

    memcpy(effect->data.listener, identity, sizeof identity);
    memcpy(effect->data.source, identity, sizeof identity);
    effect->data.blend = 1;
    effect->data.min_distance = 2;
    effect->data.max_distance = 20;
    place(effect, 1, 0, 0);

    assert(effect->definition->create(&effect->state) == DONE);
    return effect;
}

static void release(Effect *effect) {
    assert(effect->definition->release(&effect->state) == DONE);
    free(effect);
}

static int32_t set(Effect *effect, int32_t index, float value) {
    return effect->definition->set_parameter(&effect->state, index, value);
}

static int32_t get(Effect *effect, int32_t index, float *value, char *text) {
    return effect->definition->get_parameter(&effect->state, index, value, text);
}

/* Processes stereo in place. */
static void process(Effect *effect, float *samples, uint32_t frames) {
    assert(effect->definition->process(&effect->state, samples, samples, frames, 2, 2) == DONE);
}

/* Leaves the effect's response to a click in `audio`. */
static void click(Effect *effect, uint32_t block_frames) {
    memset(audio, 0, sizeof audio);
    audio[LEFT] = 1;
    audio[RIGHT] = 1;
    for (uint32_t done = 0; done < FRAMES; done += block_frames) {
        uint32_t frames_left = FRAMES - done;
        process(effect, audio + 2 * done, block_frames < frames_left ? block_frames : frames_left);
    }
}

static double energy(int ear, int first_frame) {
    double sum = 0;
    for (int frame = first_frame; frame < FRAMES; frame++) {
        sum += audio[2 * frame + ear] * audio[2 * frame + ear];
    }
    return sum;
}

static void check_definition(int kind) {
    const Definition *definition = definitions[kind];
    assert(definition->size == sizeof(Definition));
    assert(definition->parameter_size == sizeof(Parameter));
    assert(definition->api_version == NEWEST_VERSION);
    assert(definition->flags == (kind == SPATIALIZER ? IS_SPATIALIZER : 0));
    assert(strstr(definition->name, "Keyon"));
    assert(definition->parameter_count > 0);
}

static void check_parameters(int kind) {
    Effect *effect = create(kind, RATE, NEWEST_VERSION);
    int32_t count = effect->definition->parameter_count;

    for (int32_t index = 0; index < count; index++) {
        const Parameter *parameter = &effect->definition->parameters[index];
        assert(strlen(parameter->name) > 0);
        assert(strlen(parameter->description) > 0);

        float value;
        char text = 'x';
        assert(get(effect, index, NULL, NULL) == DONE);
        assert(get(effect, index, &value, &text) == DONE);
        assert(value == parameter->default_value);
        assert(text == '\0');

        assert(set(effect, index, 1e9f) == DONE);
        assert(set(effect, index, NAN) == UNSUPPORTED);
        assert(get(effect, index, &value, NULL) == DONE);
        assert(value == parameter->max);
    }

    assert(set(effect, count, 0) == UNSUPPORTED);
    assert(set(effect, -1, 0) == UNSUPPORTED);
    assert(get(effect, count, NULL, NULL) == UNSUPPORTED);
    release(effect);
}

/* Returns the inverse curve's part of a gain that mixes all three. */
static float inverse_gain(uint32_t host_version, float metres) {
    Effect *effect = create(SPATIALIZER, RATE, host_version);
    float gain;
    assert(effect->data.distance_gain(&effect->state, metres, 0.3f, &gain) == DONE);
    assert(gain == 0.3f);

    assert(set(effect, SOURCE_CURVE, 0.5f) == DONE);
    assert(set(effect, FIXED_VOLUME, 0.125f) == DONE);
    assert(set(effect, INVERSE_CURVE, 1) == DONE);
    assert(effect->data.distance_gain(&effect->state, metres, 0.5f, &gain) == DONE);
    release(effect);
    return gain - (0.5f * 0.5f + 0.125f);
}

static void check_distances(void) {
    assert(inverse_gain(NEWEST_VERSION, 1) == 1);
    assert(inverse_gain(NEWEST_VERSION, 8) == 0.25f);
    assert(fabs(inverse_gain(NEWEST_VERSION, 99) - 0.1) < 1e-6);
    assert(inverse_gain(VERSION_WITHOUT_DISTANCES, 8) == 0.125f);
}

static void check_block_sizes(Effect *effect) {
    click(effect, 1024);
    assert(energy(RIGHT, 0) > 3 * energy(LEFT, 0));
    memcpy(other_audio, audio, sizeof audio);

    for (uint32_t block_frames = 1; block_frames < 2 * FRAMES; block_frames = 3 * block_frames + 4) {
        assert(effect->definition->reset(&effect->state) == DONE);
        click(effect, block_frames);
        assert(memcmp(audio, other_audio, sizeof audio) == 0);
    }
}

static void check_rolling_occlusion_and_walls(Effect *effect) {
    /* The listener lies on the right ear, under the source. */
    const float rolled_columns[8] = {0, 1, 0, 0, -1, 0, 0, 0};
    memcpy(effect->data.listener, rolled_columns, sizeof rolled_columns);
    place(effect, 0, 1, 0);
    click(effect, 512);
    double in_the_open = energy(LEFT, 0);
    assert(in_the_open > 3 * energy(RIGHT, 0));
    assert(energy(LEFT, 600) == 0);

    assert(set(effect, OCCLUSION, 1) == DONE);
    click(effect, 512);
    assert(energy(LEFT, 0) < in_the_open / 16);

    assert(set(effect, ROOM_WIDTH, 8) == DONE);
    assert(set(effect, ROOM_HEIGHT, 8) == DONE);
    assert(set(effect, ROOM_DEPTH, 8) == DONE);
    click(effect, 512);
    assert(energy(LEFT, effect->state.rate / 100) > 0);
}

/* Puts bad numbers into one of the effect's settings and into the input, and then puts the setting back. */
static void check_bad_numbers_in(Effect *effect, float *setting) {
    const float bad_numbers[4] = {NAN, INFINITY, -1e19f, 0};
    float good_number = *setting;
    for (int index = 0; index < 4; index++) {
        *setting = bad_numbers[index];
        audio[0] = 1;
        audio[2] = bad_numbers[index];
        process(effect, audio, 300);
        assert(isfinite(energy(LEFT, 0) + energy(RIGHT, 0)));
    }
    *setting = good_number;
}

static void check_bad_numbers(Effect *effect) {
    for (int cell = 0; cell < 16; cell++) {
        check_bad_numbers_in(effect, &effect->data.listener[cell]);
    }
    for (int cell = 0; cell < 16; cell++) {
        check_bad_numbers_in(effect, &effect->data.source[cell]);
    }
    check_bad_numbers_in(effect, &effect->data.blend);
    check_bad_numbers_in(effect, &effect->data.reverb_zone_mix);
    check_bad_numbers_in(effect, &effect->data.spread);
    check_bad_numbers_in(effect, &effect->data.pan);
}

static void check_placing(uint32_t rate) {
    Effect *effect = create(SPATIALIZER, rate, NEWEST_VERSION);
    check_block_sizes(effect);
    check_rolling_occlusion_and_walls(effect);
    check_bad_numbers(effect);
    release(effect);
}

static void check_copying_through(void) {
    enum { SURROUND_FRAMES = 100, SURROUND_CHANNELS = 6 };

    Effect *old = create(SPATIALIZER, RATE, VERSION_WITHOUT_SPATIALIZERS);
    click(old, 512);
    assert(audio[LEFT] == 1);
    assert(energy(LEFT, 0) == 1);
    assert(old->data.distance_gain == NULL);

    Effect *effect = create(SPATIALIZER, RATE, NEWEST_VERSION);
    int32_t result = effect->definition->process(&effect->state, audio, other_audio, SURROUND_FRAMES, SURROUND_CHANNELS,
                                                 SURROUND_CHANNELS);
    assert(result == DONE);
    assert(memcmp(audio, other_audio, SURROUND_FRAMES * SURROUND_CHANNELS * sizeof(float)) == 0);

    effect->data.blend = 0;
    effect->data.pan = 0.5f;
    click(effect, 512);
    assert(audio[LEFT] == 0.5f);
    assert(audio[RIGHT] == 1);

    release(old);
    release(effect);
}

/* Returns the energy that the reverb adds for some sources with the same send. */
static double reverb_energy(int sources, float send) {
    Effect *reverb = create(REVERB, RATE, NEWEST_VERSION);
    for (int index = 0; index < sources; index++) {
        Effect *source = create(SPATIALIZER, RATE, NEWEST_VERSION);
        source->data.reverb_zone_mix = send;
        click(source, 333);
        release(source);
    }

    click(reverb, FRAMES);
    assert(audio[LEFT] == 1);
    release(reverb);
    return energy(LEFT, 1);
}

static void check_reverb(void) {
    assert(reverb_energy(1, 0) == 0);
    assert(reverb_energy(1, 0.5f) > 1e-4);
    assert(fabs(reverb_energy(4, 0.25f) / reverb_energy(1, 0.5f) - 4) < 0.01);
}

static void check_interface(void) {
    check_published_offsets();
    for (int kind = 0; kind < EFFECT_COUNT; kind++) {
        check_definition(kind);
        check_parameters(kind);
    }
    check_distances();
    for (uint32_t rate = 11025; rate < 100000; rate *= 2) {
        check_placing(rate);
    }
    check_copying_through();
    check_reverb();
}

static void write_orbit(uint32_t rate, uint32_t block_frames) {
    const double tau = 8 * atan(1);
    Effect *effect = create(SPATIALIZER, rate, NEWEST_VERSION);

    for (uint32_t done = 0; done < 4 * rate; done += block_frames) {
        double angle = 2 * tau * done / rate;
        place(effect, sin(angle), 0, cos(angle));
        for (uint32_t frame = 0; frame < block_frames; frame++) {
            float sample = 0.25 * sin(1000 * tau * (done + frame) / rate);
            audio[2 * frame + LEFT] = sample;
            audio[2 * frame + RIGHT] = sample;
        }
        process(effect, audio, block_frames);
        fwrite(audio, 2 * sizeof(float), block_frames, stdout);
    }
    release(effect);
}

static void load_plugin(const char *path) {
    void *symbol = dlsym(dlopen(path, RTLD_NOW), "UnityGetAudioEffectDefinitions");
    int32_t (*get_definitions)(Definition ***);
    /* ISO C has no cast from a pointer to data to one to a function. */
    memcpy(&get_definitions, &symbol, sizeof get_definitions);
    assert(get_definitions(&definitions) == EFFECT_COUNT);
}

int main(int count, char **arguments) {
    load_plugin(arguments[1]);
    if (count == 4) {
        write_orbit(atoi(arguments[2]), atoi(arguments[3]));
    } else {
        check_interface();
    }
    return 0;
}
