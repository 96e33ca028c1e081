// One texel, by the standard's "Conversion Rules" and "Mapping image channels
// to color values". It follows test_images.h.

typedef struct {
  double lane[4];
} Vector;

typedef struct {
  Vector value;
  // The absolute error that passes. At 0 the value is correctly rounded.
  double tolerance;
  bool is_undefined;
} Color;

static double from_real(mpfr_srcptr value) { return mpfr_get_d(value, MPFR_RNDN); }

static Vector from_reals(mpfr_ptr *lanes) {
  return (Vector){{from_real(lanes[0]), from_real(lanes[1]), from_real(lanes[2]), from_real(lanes[3])}};
}

static Vector from_integers(const __int128 *lanes) {
  return (Vector){{(long)lanes[0], (long)lanes[1], (long)lanes[2], (long)lanes[3]}};
}

#define VECTOR(LANES) _Generic(LANES, mpfr_ptr *: from_reals, default: from_integers)(LANES)

static void set_real(mpfr_ptr *lane, double value) { mpfr_set_d(*lane, value, MPFR_RNDN); }

static void set_integer(__int128 *lane, double value) { *lane = (long)value; }

// A probe gives a depth in every lane. A half is rounded from a float.
#define ANSWER(KIND, COLOR)                                                                                            \
  Color color = COLOR;                                                                                                 \
  judge->undefined = color.is_undefined;                                                                               \
  judge->any_zero_sign = color.tolerance > 0;                                                                          \
  judge->ulp = judge->result_format.bits == 16 ? 0.51 : 0;                                                             \
  if (judge->result_format.bits == 16 && color.tolerance > 0)                                                          \
    judge->ulp = 1;                                                                                                    \
  mpfr_set_d(judge->absolute, 2 * color.tolerance, MPFR_RNDN);                                                         \
  for (int i = 0; i < 4 && !color.is_undefined; ++i)                                                                   \
  _Generic(result, mpfr_ptr *: set_real, default: set_integer)(&result[i],                                             \
                                                               color.value.lane[strcmp(KIND, "DEPTHS") ? i : 0])

// x, y and the slice or layer, from the lanes of the standard's `coord`.
static Vector place_of(Form form, Vector coord) {
  Vector place = {};
  for (int axis = 0; axis < form.dimensions; ++axis)
    place.lane[axis] = coord.lane[axis];
  if (form.layered)
    place.lane[2] = coord.lane[form.dimensions];
  return place;
}

// Null outside the level.
static uchar *texel_at(const Image *level, Vector place, int sample) {
  const int size[] = {level->width, level->height, level->slices};
  for (int axis = 0; axis < 3; ++axis)
    if (place.lane[axis] < 0 || place.lane[axis] >= size[axis])
      return NULL;
  if (sample < 0 || sample >= level->samples)
    return NULL;
  return level->data + (size_t)place.lane[2] * level->slice_pitch + (size_t)place.lane[1] * level->row_pitch +
         ((size_t)place.lane[0] * level->samples + sample) * texel_bytes(level);
}

typedef struct {
  int shift, bits;
} Field;

static Field field_of(const ChannelType *type, int channel) {
  if (!type->packed[0])
    return (Field){8 * type->bytes * channel, 8 * type->bytes};
  Field field = {0, type->packed[channel]};
  for (int later = channel + 1; later < 4; ++later)
    field.shift += type->packed[later];
  return field;
}

static double channel_value(Numbers numbers, uint code, int bits) {
  double top = (double)(1ul << (bits - 1));
  double with_sign = code >= top ? code - 2 * top : code;
  half narrow;
  float wide;
  memcpy(&narrow, &code, sizeof narrow);
  memcpy(&wide, &code, sizeof wide);
  const double values[] = {[UNORM] = code / (2 * top - 1),
                           [SNORM] = fmax(-1.0, with_sign / (top - 1)),
                           [REAL] = bits == 16 ? narrow : wide,
                           [SINT] = with_sign,
                           [UINT] = code};
  return values[numbers];
}

// The library gives zeros outside the image, where the standard is silent.
static Color read_texel(const Image *level, Vector place, int sample) {
  const uchar *texel = texel_at(level, place, sample);
  if (!texel)
    return (Color){};
  unsigned __int128 bytes = 0;
  memcpy(&bytes, texel, texel_bytes(level));
  const Order *order = order_of(level);
  Color color = {{{0, 0, 0, 1}}, order->is_srgb ? 0x1p-22 : 0, false};
  for (int channel = 0; order->channels[channel]; ++channel) {
    char name = order->channels[channel];
    Field field = field_of(type_of(level), channel);
    uint code = (bytes >> field.shift) & ((1ul << field.bits) - 1);
    double value = channel_value(type_of(level)->numbers, code, field.bits);
    if (order->is_srgb && name != 'A')
      value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    for (int lane = 0; lane < 4; ++lane)
      if (name == "RGBA"[lane] || name == 'I' || (name == 'L' && lane < 3))
        color.value.lane[lane] = value;
  }
  return color;
}

static uint channel_code(Numbers numbers, double value, int bits) {
  double top = (double)(1ul << (bits - 1));
  if (numbers == REAL) {
    half narrow = (half)(float)value;
    float wide = (float)value;
    uint code = 0;
    memcpy(&code, bits == 16 ? (void *)&narrow : (void *)&wide, bits / 8);
    return code;
  }
  bool has_sign = numbers == SNORM || numbers == SINT;
  double lowest = has_sign ? -top : 0, highest = (has_sign ? top : 2 * top) - 1;
  if (numbers == UNORM || numbers == SNORM)
    value = isnan(value) ? 0 : rint((float)value * (float)highest);
  return (long)fmin(fmax(value, lowest), highest);
}

// False if more than one texel would be right. Outside the image the library
// writes nothing.
static bool write_texel(const Image *image, int lod, Vector place, Vector color) {
  uchar *texel = lod >= 0 && lod < image->levels ? texel_at(&image[lod], place, 0) : NULL;
  const Order *order = order_of(image);
  const ChannelType *type = type_of(image);
  unsigned __int128 bytes = 0;
  for (int channel = 0; texel && order->channels[channel]; ++channel) {
    char name = order->channels[channel];
    int lane = strchr("IL", name) ? 0 : name == 'x' ? 3 : (int)strcspn("RGBA", (char[]){name, 0});
    double value = color.lane[lane];
    if (isnan(value) && type->numbers == REAL)
      return false;
    if (order->is_srgb && lane < 3 && value > 0 && value < 1) {
      value = value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
      if (fabs(fmod(value * 255, 1.0) - 0.5) < 0x1p-12)
        return false;
    }
    Field field = field_of(type, channel);
    ulong code = channel_code(type->numbers, value, field.bits);
    bytes |= (unsigned __int128)(code & ((1ul << field.bits) - 1)) << field.shift;
  }
  if (texel)
    memcpy(texel, &bytes, texel_bytes(image));
  return true;
}

// What the models of image instructions call, on the last image made. `at` is x,
// y, the slice or layer, and the level or sample. A color is four registers.
static Vector place_at(const int *at) { return (Vector){{at[0], at[1], at[2]}}; }

static bool holds_integers(void) { return type_of(made_levels)->numbers >= SINT; }

static void to_registers(Color color, uint *registers) {
  for (int lane = 0; lane < 4; ++lane)
    registers[lane] =
        holds_integers() ? (uint)(long)color.value.lane[lane] : channel_code(REAL, color.value.lane[lane], 32);
}

void __test_load(const int *at, uint *color) {
  int level = made_form.multisampled ? 0 : at[3];
  bool has_level = level >= 0 && level < made_levels->levels;
  to_registers(has_level ? read_texel(&made_levels[level], place_at(at), at[3] - level) : (Color){}, color);
}

void __test_load_bytes(const int *at, int bytes, uint *registers) {
  Vector place = place_at(at);
  place.lane[0] /= (double)texel_bytes(made_levels);
  const uchar *texel = texel_at(made_levels, place, 0);
  memset(registers, 0, bytes < 4 ? 4 : bytes);
  if (texel && (size_t)bytes == texel_bytes(made_levels))
    memcpy(registers, texel, bytes);
}

void __test_store(const int *at, const uint *color) {
  Vector value;
  for (int lane = 0; lane < 4; ++lane)
    value.lane[lane] = channel_value(holds_integers() ? type_of(made_levels)->numbers : REAL, color[lane], 32);
  write_texel(made_levels, at[3], place_at(at), value);
}
