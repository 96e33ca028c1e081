// Textures and surfaces. Formats are the tests' own, in specs/image/.

#define OF_TESTS __attribute__((weak))
OF_TESTS int __test_width(void), __test_height(void), __test_slices(void), __test_levels(void), __test_samples(void);
OF_TESTS int __test_channel_order(void), __test_channel_type(void);
OF_TESTS void __test_load(const private int4 *at, private uint4 *color);
OF_TESTS void __test_load_bytes(const private int4 *at, int bytes, private uint4 *words);
OF_TESTS void __test_store(const private int4 *at, const private uint4 *color);
OF_TESTS int __test_has_form(int dimensions, int layered, int multisampled), __test_is_writable(void);

enum { TEXTURE = 0x7e0, SURFACE = 0x5f0 };

ulong __model_image(uint seed) { return __test_is_writable() ? SURFACE : TEXTURE; }

// No texel has three bytes.
int __model_has_format(int order, int type) { return order != CLK_sRGB; }

// A surface has one level, of one sample.
int __model_writes_levels(void) { return false; }

#define QUERY(name, value) \
  MODEL("txq." name ".b32 $0, [$1];", int, ulong image) { \
    expect(image == TEXTURE); \
    return value; \
  }
#define BOTH_QUERIES(name, value) \
  QUERY(name, value) \
  MODEL("suq." name ".b32 $0, [$1];", int, ulong image) { \
    expect(image == SURFACE); \
    return value; \
  }

BOTH_QUERIES("width", __test_width())
BOTH_QUERIES("height", __test_height())
BOTH_QUERIES("depth", __test_has_form(3, 0, 0) ? __test_slices() : 0)
BOTH_QUERIES("array_size", __test_has_form(3, 0, 0) ? 0 : __test_slices())
BOTH_QUERIES("channel_order", __test_channel_order())
BOTH_QUERIES("channel_data_type", __test_channel_type())
QUERY("num_mipmap_levels", __test_levels())
QUERY("num_samples", __test_samples())

// The library's assembly has its results in $0 to $3, the image in $4, and these in $5 to $8.
#define PARAMETERS ulong image, int x, int y, int z
#define LIST(...) __VA_ARGS__

#define TEX(instruction, operands, form, place) \
  MODEL(instruction ".s32 {$0, $1, $2, $3}, " operands ";", void, private uint4 *color, PARAMETERS, int w) { \
    expect(image == TEXTURE && __test_has_form form); \
    int4 at = (int4)place; \
    __test_load(&at, color); \
  }
#define TEX_TYPES(instruction, ...) \
  TEX(instruction ".v4.f32", __VA_ARGS__) TEX(instruction ".v4.s32", __VA_ARGS__) TEX(instruction ".v4.u32", __VA_ARGS__)

// Its x counts bytes, and it leaves the registers that it does not name.
#define SULD(name, size, registers, bytes, operands, form, xyz) \
  MODEL("suld.b." name size ".zero {" registers "}, " operands ";", void, private uint4 *words, PARAMETERS, uint r, \
        uint g, uint b, uint a) { \
    expect(image == SURFACE && __test_has_form form); \
    int4 at = (int4)(LIST xyz, 0); \
    *words = (uint4)(r, g, b, a); \
    __test_load_bytes(&at, bytes, words); \
  }

#define SHAPE(name, operands, form, xyz) \
  TEX_TYPES("tex." name, operands, form, (LIST xyz, 0)) \
  TEX_TYPES("tex.level." name, operands ", $8", form, (LIST xyz, w)) \
  SULD(name, ".b8", "$0", 1, operands, form, xyz) \
  SULD(name, ".b16", "$0", 2, operands, form, xyz) \
  SULD(name, ".b32", "$0", 4, operands, form, xyz) \
  SULD(name, ".v2.b32", "$0, $1", 8, operands, form, xyz) \
  SULD(name, ".v4.b32", "$0, $1, $2, $3", 16, operands, form, xyz) \
  MODEL("sust.p." name ".v4.b32.zero " operands ", {$0, $1, $2, $3};", void, uint r, uint g, uint b, uint a, \
        PARAMETERS) { \
    expect(image == SURFACE && __test_has_form form); \
    int4 at = (int4)(LIST xyz, 0); \
    uint4 color = (uint4)(r, g, b, a); \
    __test_store(&at, &color); \
  }

// A sample comes first and then a layer. A vector of three has a fourth element, which is ignored.
SHAPE("1d", "[$4, {$5}]", (1, 0, 0), (x, 0, 0))
SHAPE("a1d", "[$4, {$7, $5}]", (1, 1, 0), (x, 0, z))
SHAPE("2d", "[$4, {$5, $6}]", (2, 0, 0), (x, y, 0))
SHAPE("a2d", "[$4, {$7, $5, $6, $6}]", (2, 1, 0), (x, y, z))
SHAPE("3d", "[$4, {$5, $6, $7, $7}]", (3, 0, 0), (x, y, z))
TEX_TYPES("tex.2dms", "[$4, {$8, $5, $6, $6}]", (2, 0, 1), (x, y, 0, w))
TEX_TYPES("tex.a2dms", "[$4, {$8, $7, $5, $6}]", (2, 1, 1), (x, y, z, w))
