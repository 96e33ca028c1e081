// Images and samplers for the probes, each made from a seed. The descriptor is
// the one that docs/images.md gives.
#include <string.h>

typedef struct {
  uchar *data;
  size_t row_pitch, slice_pitch;
  int width, height, slices, samples, levels;
  int channel_order, channel_type;
} Image;

typedef struct {
  int dimensions;
  bool layered, multisampled, writable;
} Form;

// Models define these where a target's runtime passes something else, or makes
// fewer kinds of image.
#define OF_MODELS __attribute__((weak))
OF_MODELS size_t __model_image(uint seed), __model_sampler(int flags);
OF_MODELS int __model_has_format(int order, int type), __model_writes_levels(void);

typedef enum { UNORM, SNORM, REAL, SINT, UINT } Numbers;

// `channels` is their order in memory. I is intensity, L luminance and x is
// padding.
typedef struct {
  const char *channels;
  int code;
  bool is_srgb, has_opaque_border;
} Order;

// A packed type gives the bits of red, green, blue and alpha, from the top down.
typedef struct {
  int code;
  Numbers numbers;
  int bytes, packed[4];
} ChannelType;

enum { FIRST_ORDER = 0x10b0, FIRST_TYPE = 0x10d0 };
static const Order orders[] = {
    {"R", 0x10b0, false, true},     {"A", 0x10b1, false, false},    {"RG", 0x10b2, false, true},
    {"RA", 0x10b3, false, false},   {"RGB", 0x10b4, false, true},   {"RGBA", 0x10b5, false, false},
    {"BGRA", 0x10b6, false, false}, {"ARGB", 0x10b7, false, false}, {"I", 0x10b8, false, false},
    {"L", 0x10b9, false, true},     {"R", 0x10ba, false, false},    {"RG", 0x10bb, false, false},
    {"RGB", 0x10bc, false, false},  {"R", 0x10bd, false, false},    {"", 0x10be, false, false},
    {"RGB", 0x10bf, true, true},    {"RGBx", 0x10c0, true, false},  {"RGBA", 0x10c1, true, false},
    {"BGRA", 0x10c2, true, false},  {"ABGR", 0x10c3, false, false}};
static const ChannelType channel_types[] = {{0x10d0, SNORM, 1, {}},
                                            {0x10d1, SNORM, 2, {}},
                                            {0x10d2, UNORM, 1, {}},
                                            {0x10d3, UNORM, 2, {}},
                                            {0x10d4, UNORM, 2, {5, 6, 5}},
                                            {0x10d5, UNORM, 2, {5, 5, 5}},
                                            {0x10d6, UNORM, 4, {10, 10, 10}},
                                            {0x10d7, SINT, 1, {}},
                                            {0x10d8, SINT, 2, {}},
                                            {0x10d9, SINT, 4, {}},
                                            {0x10da, UINT, 1, {}},
                                            {0x10db, UINT, 2, {}},
                                            {0x10dc, UINT, 4, {}},
                                            {0x10dd, REAL, 2, {}},
                                            {0x10de, REAL, 4, {}},
                                            {0x10df, UNORM, 0, {}},
                                            {0x10e0, UNORM, 4, {10, 10, 10, 2}}};

static const Order *order_of(const Image *image) { return &orders[image->channel_order - FIRST_ORDER]; }

static const ChannelType *type_of(const Image *image) { return &channel_types[image->channel_type - FIRST_TYPE]; }

static size_t texel_bytes(const Image *image) {
  const ChannelType *type = type_of(image);
  return type->bytes * (type->packed[0] ? 1 : strlen(order_of(image)->channels));
}

// Whether clCreateImage takes the pair, and the functions of `kind` read it.
static bool is_format_of(const char *kind, const Order *order, const ChannelType *type) {
  const char *wanted = order->code == 0x10bd   ? "DEPTHS"
                       : type->numbers == SINT ? "INTS"
                       : type->numbers == UINT ? "UINTS"
                                               : "FLOATS";
  if (strcmp(kind, wanted) || !type->bytes || !*order->channels)
    return false;
  if (__model_has_format && !__model_has_format(order->code, type->code))
    return false;
  if (order->code == 0x10bd)
    return type->code == 0x10d3 || type->code == 0x10de;
  if (order->is_srgb)
    return type->code == 0x10d2;
  if (type->packed[3])
    return order->code == 0x10b5;
  return (type->packed[0] != 0) == !strcmp(order->channels, "RGB");
}

// The next of a seed's choices, below `count`.
static int choose(ulong *state, int count) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (int)((*state >> 33) % count);
}

enum { POOL_BYTES = 1 << 14, MOST_LEVELS = 3 };

// Random texels. The floating ones lie in [-4, 4], so that sums of them stay
// comparable.
static uchar *pool_for(const ChannelType *type) {
  static uchar bytes[POOL_BYTES];
  static half halves[POOL_BYTES / 2];
  static float floats[POOL_BYTES / 4];
  static ulong state;
  if (!state) {
    const uchar extremes[] = {0, 0, 0x7f, 0x80, 0xff, 0xff};
    for (int i = 0; i < POOL_BYTES; ++i) {
      bytes[i] = i & 32 ? extremes[choose(&state, 6)] : choose(&state, 256);
      floats[i / 4] = (float)choose(&state, 1 << 24) * 0x1p-21f - 4;
      halves[i / 2] = (half)floats[i / 4];
    }
  }
  if (type->numbers != REAL)
    return bytes;
  return type->bytes == 2 ? (uchar *)halves : (uchar *)floats;
}

static void choose_format(Image *image, ulong *state, const char *kind) {
  enum { ORDERS = sizeof orders / sizeof *orders, TYPES = sizeof channel_types / sizeof *channel_types };
  static const char *listed;
  static int formats[ORDERS * TYPES], count;
  if (!listed || strcmp(listed, kind)) {
    listed = kind;
    count = 0;
    for (int i = 0; i < ORDERS * TYPES; ++i)
      if (is_format_of(kind, &orders[i / TYPES], &channel_types[i % TYPES]))
        formats[count++] = i;
  }
  int format = formats[choose(state, count)];
  image->channel_order = orders[format / TYPES].code;
  image->channel_type = channel_types[format % TYPES].code;
}

static Image made_levels[MOST_LEVELS];
static size_t made_bytes;
static Form made_form;

// The same seed gives the same image. Its rows and slices are padded.
static Image *test_image(uint seed, Form form, const char *kind) {
  ulong state = seed * 0x9e3779b97f4a7c15u;
  Image level = {.height = 1, .slices = 1, .samples = 1, .levels = 1};
  choose_format(&level, &state, kind);
  level.width = 1 + choose(&state, 5);
  level.height += form.dimensions > 1 ? choose(&state, 4) : 0;
  level.slices += form.dimensions > 2 || form.layered ? choose(&state, 3) : 0;
  if (form.writable && __model_writes_levels && !__model_writes_levels())
    form.multisampled = false;
  else if (form.multisampled)
    level.samples = 1 << choose(&state, 3);
  else
    level.levels += choose(&state, MOST_LEVELS);

  size_t bytes = texel_bytes(&level);
  level.data = pool_for(type_of(&level)) + (size_t)16 * choose(&state, 256);
  made_bytes = 0;
  made_form = form;
  for (int i = 0; i < level.levels; ++i) {
    level.row_pitch = (level.width * level.samples + choose(&state, 2)) * bytes;
    level.slice_pitch = (level.height + choose(&state, 2)) * level.row_pitch;
    made_levels[i] = level;
    made_levels[i].data += made_bytes;
    made_bytes += level.slices * level.slice_pitch;
    level.width = level.width > 1 ? level.width / 2 : 1;
    level.height = level.height > 1 ? level.height / 2 : 1;
    level.slices /= level.slices > 1 && !form.layered ? 2 : 1;
  }
  return made_levels;
}

enum { MARGIN = 64 };
static ulong canvas[POOL_BYTES / 8];

// A copy of the seed's image to write to, with a margin on either side.
static Image *test_canvas(uint seed, Form form, const char *kind) {
  Image *image = test_image(seed, form, kind);
  memset(canvas, 0, made_bytes + 3ul * MARGIN);
  uchar *original = image->data, *copy = (uchar *)canvas + MARGIN;
  memcpy(copy, original, made_bytes);
  for (int i = 0; i < image->levels; ++i)
    image[i].data = copy + (image[i].data - original);
  return image;
}

static ulong test_digest(void) {
  ulong digest = 0;
  for (size_t i = 0; i < (made_bytes + 2ul * MARGIN) / 8; ++i)
    digest = (digest << 7 | digest >> 57) * 3 + canvas[i];
  return digest;
}

enum {
  NORMALIZED = 1,
  ADDRESSING = 0xe,
  CLAMP_TO_EDGE = 2,
  CLAMP = 4,
  REPEAT = 6,
  MIRRORED_REPEAT = 8,
  NEAREST = 0x10,
  LINEAR = 0x20,
  BLENDS_LEVELS = 0x40
};

static bool is_filtered(const char *kind) { return !strstr(kind, "INTS"); }

// One that the standard allows for such coordinates and such a result.
static int test_sampler(uint seed, bool whole_place, const char *kind) {
  ulong state = ~(ulong)seed * 0xbf58476d1ce4e5b9u;
  bool normalized = !whole_place && choose(&state, 3);
  bool linear = !whole_place && is_filtered(kind) && choose(&state, 2);
  return normalized | 2 * choose(&state, normalized ? 5 : 3) | (linear ? LINEAR : NEAREST);
}

static int test_mipmap_sampler(uint seed, const char *kind) {
  bool blends = is_filtered(kind) && seed % 3 == 0;
  return test_sampler(seed, false, kind) | NORMALIZED | (blends ? BLENDS_LEVELS : 0);
}

static size_t as_passed(uint seed) { return __model_image ? __model_image(seed) : (size_t)made_levels; }

// What the probes and the models call. A name that starts with `_` needs no spec.
size_t __test_image(uint seed, int dimensions, int layered, int multisampled, int writable, const char *kind) {
  test_image(seed, (Form){dimensions, layered, multisampled, writable}, kind);
  return as_passed(seed);
}

size_t __test_canvas(uint seed, int dimensions, int layered, int multisampled, const char *kind) {
  test_canvas(seed, (Form){dimensions, layered, multisampled, true}, kind);
  return as_passed(seed);
}

ulong __test_digest(void) { return test_digest(); }

static size_t as_passed_sampler(int flags) { return __model_sampler ? __model_sampler(flags) : (size_t)flags; }

size_t __test_sampler(uint seed, int whole_place, const char *kind) {
  return as_passed_sampler(test_sampler(seed, whole_place, kind));
}

size_t __test_mipmap_sampler(uint seed, const char *kind) { return as_passed_sampler(test_mipmap_sampler(seed, kind)); }

// Whether it is the one that the runtime would make.
int __test_is_sampler(const void *sampler, int flags) {
  size_t wanted = as_passed_sampler(flags);
  return __model_sampler ? !memcmp(sampler, (const void *)wanted, 4 * sizeof(uint)) : (size_t)sampler == wanted;
}

// These are of the last image made.
int __test_has_form(int dimensions, int layered, int multisampled) {
  return made_form.dimensions == dimensions && made_form.layered == layered && made_form.multisampled == multisampled;
}

int __test_is_writable(void) { return made_form.writable; }

#define FIELD(NAME)                                                                                                    \
  int __test_##NAME(void) { return made_levels->NAME; }
FIELD(width)
FIELD(height)
FIELD(slices)
FIELD(samples)
FIELD(levels)
FIELD(channel_order)
FIELD(channel_type)
