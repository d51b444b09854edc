/* Unity's native audio plugin API, written apart from the plugin's own copy and held to the offsets that are
 * published for 64-bit systems. */

#ifndef UNITY_ABI_H
#define UNITY_ABI_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

enum { DONE = 0, UNSUPPORTED = 1 };
enum { IS_SPATIALIZER = 2 };
enum { IS_PLAYING = 1 };
enum { VERSION_WITHOUT_SPATIALIZERS = 0x010200, VERSION_WITHOUT_DISTANCES = 0x010400, NEWEST_VERSION = 0x010402 };

typedef struct State State;

typedef struct {
    float listener[16];
    float source[16];
    float blend;
    float reverb_zone_mix;
    float spread;
    float pan;
    int32_t (*distance_gain)(State *, float metres, float source_gain, float *gain);
    float min_distance;
    float max_distance;
} SpatializerData;

struct State {
    uint32_t size;
    uint32_t rate;
    uint64_t ticks[2];
    float *side_chain;
    void *instance;
    uint32_t flags;
    void *internal;
    SpatializerData *spatializer;
    uint32_t block_frames;
    uint32_t host_version;
    void *ambisonic;
};

typedef struct {
    char name[16];
    char unit[16];
    const char *description;
    float min;
    float max;
    float default_value;
    float display_scale;
    float display_exponent;
} Parameter;

typedef struct {
    uint32_t size;
    uint32_t parameter_size;
    uint32_t api_version;
    uint32_t plugin_version;
    uint32_t channels;
    int32_t parameter_count;
    uint64_t flags;
    char name[32];
    int32_t (*create)(State *);
    int32_t (*release)(State *);
    int32_t (*reset)(State *);
    int32_t (*process)(State *, float *input, float *output, uint32_t frames, int32_t inputs, int32_t outputs);
    int32_t (*set_position)(State *, uint32_t);
    Parameter *parameters;
    int32_t (*set_parameter)(State *, int32_t index, float value);
    int32_t (*get_parameter)(State *, int32_t index, float *value, char *text);
    int32_t (*get_buffer)(State *, const char *name, float *buffer, int32_t count);
} Definition;

static void check_published_offsets(void) {
    assert(offsetof(SpatializerData, blend) == 128);
    assert(offsetof(SpatializerData, distance_gain) == 144);
    assert(sizeof(SpatializerData) == 160);

    assert(offsetof(State, flags) == 40);
    assert(offsetof(State, spatializer) == 56);
    assert(offsetof(State, host_version) == 68);
    assert(sizeof(State) == 80);

    assert(offsetof(Parameter, default_value) == 48);
    assert(sizeof(Parameter) == 64);

    assert(offsetof(Definition, create) == 64);
    assert(offsetof(Definition, process) == 88);
    assert(offsetof(Definition, parameters) == 104);
    assert(sizeof(Definition) == 136);
}

#endif
