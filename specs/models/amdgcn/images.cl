// The image instructions, and the descriptors that ROCm's runtime makes. Formats and the filters' arithmetic are the
// tests' own, in specs/image/, so a linear filter here is more precise than the hardware's.

#define OF_TESTS __attribute__((weak))
OF_TESTS int __test_width(void), __test_height(void), __test_slices(void), __test_levels(void), __test_samples(void);
OF_TESTS int __test_channel_order(void), __test_channel_type(void);
OF_TESTS void __test_load(const private int4 *at, private uint4 *color);
OF_TESTS void __test_store(const private int4 *at, const private uint4 *color);
OF_TESTS void __test_sample(int flags, const private float4 *at, private uint4 *color);
OF_TESTS float __test_lod(const private float4 *dx, const private float4 *dy);
OF_TESTS int __test_has_form(int dimensions, int layered, int multisampled);

// In the order of hsa_ext_image_channel_order_t and hsa_ext_image_channel_type_t, as the low byte of OpenCL's number.
static constant uchar orders[] = {0xb1, 0xb0, 0xba, 0xb2, 0xbb, 0xb3, 0xb4, 0xbc, 0xb5, 0xb6,
                                  0xb7, 0xc3, 0xbf, 0xc0, 0xc1, 0xc2, 0xb8, 0xb9, 0xbd, 0xbe};
static constant uchar types[] = {0xd0, 0xd1, 0xd2, 0xd3, 0xdf, 0xd5, 0xd4, 0xd6,
                                 0xd7, 0xd8, 0xd9, 0xda, 0xdb, 0xdc, 0xdd, 0xde};

static uint index_in(constant uchar *codes, uint count, int code) {
  uint index = 0;
  while (index < count && codes[index] != (code & 0xff))
    ++index;
  return index;
}

int __model_has_format(int order, int type) { return index_in(types, sizeof types, type) < sizeof types; }

static global uint image[12] __attribute__((aligned(32)));
static global int generation;

MODEL("s_mov_b32 $0, .amdgcn.gfx_generation_number", int, void) { return generation; }

static void set_field(int word, int shift, int bits, uint value) {
  image[word] = (image[word] & ~(((1u << bits) - 1) << shift)) | value << shift;
}

// Every bit that the library should not read is noise.
ulong __model_image(uint seed) {
  for (int i = 0; i < 12; ++i)
    image[i] = seed = (seed ^ seed >> 15) * 0x2c1b3c6d + 0x9e3779b9;
  generation = 9 + (seed >> 8) % 4;
  // With several samples, LAST_LEVEL is their logarithm.
  uint base = __test_samples() > 1 ? 0 : (seed >> 12) % 12;
  uint last = base + __test_levels() - 1 + __builtin_ctz(__test_samples());
  set_field(2, 14, 14, __test_height() - 1);
  set_field(4, 0, 13, __test_slices() - 1);
  if (generation >= 12) {
    set_field(1, 25, 5, base);
    set_field(3, 15, 5, last);
  } else {
    set_field(3, 12, 4, base);
    set_field(3, 16, 4, last);
  }
  image[8] = index_in(types, sizeof types, __test_channel_type());
  image[9] = index_in(orders, sizeof orders, __test_channel_order());
  image[10] = __test_width();
  return (ulong)image;
}

// SQ_TEX_CLAMP for each CLK_ADDRESS_ mode, halved.
static constant uchar clamps[] = {0, 2, 6, 0, 1};
enum { BLENDS_LEVELS = 0x40, MIP_NONE = 0, MIP_LINEAR = 2 };

// Of MIN_LOD, and of MAX_LOD after it. Eight are the fraction.
static int lod_bits(void) { return generation >= 12 ? 13 : 12; }

ulong __model_sampler(int flags) {
  static global uint4 sampler;
  uint clamp = clamps[(flags & 0xe) / 2], is_linear = (flags & CLK_FILTER_LINEAR) != 0;
  sampler = (uint4)(clamp | clamp << 3 | clamp << 6 | !(flags & CLK_NORMALIZED_COORDS_TRUE) << 15, 0xfff000,
                    is_linear << 20 | is_linear << 22, 0);
  if (flags & BLENDS_LEVELS) {
    sampler.y = 0xfff << lod_bits();
    sampler.z |= MIP_LINEAR << 26;
  }
  return (ulong)&sampler;
}

static void expect_image(int8 resource, int words, int3 form) {
  for (int i = 0; i < words; ++i)
    expect(resource[i] == image[i]);
  expect(__test_has_form(form.x, form.y, form.z));
}

// An instruction moves only the channels that its mask names, packed.
static float4 selected(uint4 color, int mask) {
  uint4 packed = 0;
  for (int channel = 0, count = 0; channel < 4; ++channel)
    if (mask >> channel & 1)
      packed[count++] = color[channel];
  return as_float4(packed);
}

static float4 load(int mask, int4 at) {
  uint4 color;
  __test_load(&at, &color);
  return selected(color, mask);
}

static void store(float4 data, int mask, int4 at) {
  uint4 color = 0;
  for (int channel = 0, count = 0; channel < 4; ++channel)
    if (mask >> channel & 1)
      color[channel] = as_uint4(data)[count++];
  __test_store(&at, &color);
}

static float4 sample(int mask, float4 at, int3 form, uint4 sampler, bool rounds_place) {
  uint clamp = sampler.x & 7, filter = sampler.z >> 20 & 3, mip_filter = sampler.z >> 26 & 3;
  bool is_normalized = !(sampler.x >> 15 & 1);
  expect((sampler.x & ~0x8000) == clamp * 0111 && (sampler.z & ~(3 << 26)) == filter * 0x500000 && sampler.w == 0);
  int mode = clamp == 0 ? CLK_ADDRESS_REPEAT * is_normalized : 2 * index_in(clamps, sizeof clamps, clamp);
  int flags = is_normalized | mode | (filter ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);

  uint lod_mask = (1 << lod_bits()) - 1;
  float least = (sampler.y & lod_mask) / 256.0f, most = (sampler.y >> lod_bits() & lod_mask) / 256.0f;
  at.w = mip_filter == MIP_NONE ? 0 : __builtin_fminf(__builtin_fmaxf(at.w, least), most);
  if (form.y)
    at.z = __builtin_floorf(at.z);
  int3 size = (int3)(__test_width(), __test_height(), __test_slices());
  for (int axis = 0; axis < form.x && rounds_place && !filter; ++axis) {
    double scale = is_normalized ? size[axis] : 1;
    double texels = __builtin_fmin(__builtin_fmax(at[axis] * scale, -0x1p100), 0x1p100);
    at[axis] = (__builtin_floor(__builtin_rint(texels * 256) / 256) + 0.5) / scale;
  }
  uint4 color;
  __test_sample(flags | (mip_filter == MIP_LINEAR ? BLENDS_LEVELS : 0), &at, &color);
  return selected(color, mask);
}

static float lod_of(float4 dx, float4 dy) { return __test_lod(&dx, &dy); }

#define FROM_f32(color) (color).x
#define FROM_v4f32(color) (color)
#define FROM_v4f16(color) __builtin_convertvector(color, half4)
#define TO_f32(data) (float4)(data)
#define TO_v4f32(data) (data)
#define TO_v4f16(data) __builtin_convertvector(data, float4)
#define EACH_TYPE(DO, ...) DO(f32, float, __VA_ARGS__) DO(v4f32, float4, __VA_ARGS__) DO(v4f16, half4, __VA_ARGS__)
#define LIST(...) __VA_ARGS__

#define LOAD(ir, Data, name, form, coordinates, place) \
  MODEL("llvm.amdgcn.image.load." name "." #ir ".i32.v8i32", Data, int mask, LIST coordinates, int8 resource, \
        int failure, int cache) { \
    expect(failure == 0 && cache == 0); \
    expect_image(resource, 8, (int3)form); \
    return FROM_##ir(load(mask, (int4)place)); \
  }

#define STORE(ir, Data, name, form, coordinates, place) \
  MODEL("llvm.amdgcn.image.store." name "." #ir ".i32.v8i32", void, Data data, int mask, LIST coordinates, \
        int8 resource, int failure, int cache) { \
    expect(failure == 0 && cache == 0); \
    expect_image(resource, 8, (int3)form); \
    store(TO_##ir(data), mask, (int4)place); \
  }

#define SAMPLE(ir, Data, name, types, form, coordinates, place, rounds_place) \
  MODEL("llvm.amdgcn.image.sample." name "." #ir types ".v8i32.v4i32", Data, int mask, LIST coordinates, \
        int8 resource, uint4 sampler, bool is_unnormalized, int failure, int cache) { \
    expect(!is_unnormalized && failure == 0 && cache == 0); \
    expect_image(resource, 8, (int3)form); \
    return FROM_##ir(sample(mask, (float4)place, (int3)form, sampler, rounds_place)); \
  }

// `xyz` is the place in the parameters' names, and `dx` and `dy` are the gradients.
#define SHAPE(name, form, ints, floats, xyz, slopes, dx, dy) \
  EACH_TYPE(LOAD, name, form, ints, (LIST xyz, 0)) \
  EACH_TYPE(STORE, name, form, ints, (LIST xyz, 0)) \
  EACH_TYPE(STORE, "mip." name, form, (LIST ints, int level), (LIST xyz, level)) \
  EACH_TYPE(SAMPLE, "lz." name, ".f32", form, floats, (LIST xyz, 0), true) \
  EACH_TYPE(SAMPLE, "l." name, ".f32", form, (LIST floats, float lod), (LIST xyz, lod), false) \
  EACH_TYPE(SAMPLE, "d." name, ".f32.f32", form, (LIST slopes, LIST floats), \
            (LIST xyz, lod_of((float4)dx, (float4)dy)), false)

SHAPE("1d", (1, 0, 0), (int s), (float s), (s, 0, 0), (float sx, float sy), (sx, 0, 0, 0), (sy, 0, 0, 0))
SHAPE("1darray", (1, 1, 0), (int s, int slice), (float s, float slice), (s, 0, slice), (float sx, float sy),
      (sx, 0, 0, 0), (sy, 0, 0, 0))
SHAPE("2d", (2, 0, 0), (int s, int t), (float s, float t), (s, t, 0), (float sx, float tx, float sy, float ty),
      (sx, tx, 0, 0), (sy, ty, 0, 0))
SHAPE("2darray", (2, 1, 0), (int s, int t, int slice), (float s, float t, float slice), (s, t, slice),
      (float sx, float tx, float sy, float ty), (sx, tx, 0, 0), (sy, ty, 0, 0))
SHAPE("3d", (3, 0, 0), (int s, int t, int r), (float s, float t, float r), (s, t, r),
      (float sx, float tx, float rx, float sy, float ty, float ry), (sx, tx, rx, 0), (sy, ty, ry, 0))
EACH_TYPE(LOAD, "2dmsaa", (2, 0, 1), (int s, int t, int fragment), (s, t, 0, fragment))
EACH_TYPE(LOAD, "2darraymsaa", (2, 1, 1), (int s, int t, int slice, int fragment), (s, t, slice, fragment))

#define BUFFER(ir, Data, unused) \
  MODEL("llvm.amdgcn.struct.buffer.load.format." #ir, Data, int4 resource, int index, int offset, int base, \
        int cache) { \
    expect(offset == 0 && base == 0 && cache == 0); \
    expect_image(resource.xyzwxyzw, 4, (int3)(1, 0, 0)); \
    return FROM_##ir(load(0xf, (int4)(index, 0, 0, 0))); \
  } \
  MODEL("llvm.amdgcn.struct.buffer.store.format." #ir, void, Data data, int4 resource, int index, int offset, \
        int base, int cache) { \
    expect(offset == 0 && base == 0 && cache == 0); \
    expect_image(resource.xyzwxyzw, 4, (int3)(1, 0, 0)); \
    store(TO_##ir(data), 0xf, (int4)(index, 0, 0, 0)); \
  }

EACH_TYPE(BUFFER, )
