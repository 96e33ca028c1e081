// Samplers, by the standard's "Image Addressing and Filtering". It follows
// texel_reference.h.

// What rounding may cost a weighted sum of texels no larger than 4.
static const double FILTER_TOLERANCE = 0x1p-19;

// A hard place: on an edge or the centre of a texel, for most sizes.
#define ON_EDGES(PLACE)                                                                                                \
  for (int i = 0; i < 4; ++i)                                                                                          \
  _Generic(PLACE, mpfr_ptr *: set_real, default: set_integer)(&PLACE[i],                                               \
                                                              (double)random_int(-12, 20) / (double)random_int(1, 10))

// The two texels along one axis, and the weight of the second.
typedef struct {
  double index[2], weight;
} Pair;

// The standard computes the place in float.
static Pair address(int sampler, float s, int size) {
  int mode = sampler & ADDRESSING;
  if (mode == REPEAT)
    s -= floor(s);
  else if (mode == MIRRORED_REPEAT)
    s = fabs(s - 2 * rint(0.5f * s));
  float u = sampler & NORMALIZED ? s * (float)size : s;
  double from = sampler & LINEAR ? u - 0.5 : u;
  Pair pair = {{floor(from), floor(from) + 1}, 0};
  pair.weight = sampler & LINEAR ? from - floor(from) : 0;
  for (int i = 0; i < 2; ++i) {
    double index = pair.index[i];
    if (mode == REPEAT)
      pair.index[i] = index < 0 ? index + size : fmod(index, size);
    else if (mode == CLAMP_TO_EDGE || mode == MIRRORED_REPEAT)
      pair.index[i] = fmin(fmax(index, 0), size - 1);
  }
  return pair;
}

static Color sample_level(const Image *level, Form form, int sampler, Vector coord) {
  const int size[] = {level->width, level->height, level->slices};
  Vector place = place_of(form, coord);
  Pair pairs[3] = {};
  for (int axis = 0; axis < 3; ++axis) {
    if (!isfinite((float)place.lane[axis] * (float)size[axis]))
      return (Color){.is_undefined = true};
    if (axis < form.dimensions)
      pairs[axis] = address(sampler, (float)place.lane[axis], size[axis]);
    else
      pairs[axis].index[0] = fmin(fmax(rint(place.lane[axis]), 0), size[axis] - 1);
  }

  Color sum = {.tolerance = FILTER_TOLERANCE};
  for (int corner = 0; corner < 1 << form.dimensions; ++corner) {
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      int side = corner >> axis & 1;
      place.lane[axis] = pairs[axis].index[side];
      weight *= side ? pairs[axis].weight : 1 - pairs[axis].weight;
    }
    Color texel = read_texel(level, place, 0);
    if (!texel_at(level, place, 0)) {
      texel.value.lane[3] = order_of(level)->has_opaque_border;
      texel.is_undefined = (sampler & ADDRESSING) != CLAMP && weight > 0;
    }
    if (!(sampler & LINEAR))
      return texel;
    sum.is_undefined |= texel.is_undefined;
    for (int lane = 0; lane < 4; ++lane)
      sum.value.lane[lane] += weight * texel.value.lane[lane];
  }
  return sum;
}

// cl_khr_mipmap_image leaves the choice of levels to OpenGL's rules.
static Color sample_mipmap(const Image *image, Form form, int sampler, Vector coord, double lod) {
  if (isnan(lod))
    return (Color){.is_undefined = true};
  lod = fmin(fmax(lod, 0), image->levels - 1);
  double weight = lod - floor(lod);
  if (!(sampler & BLENDS_LEVELS)) {
    Color color = sample_level(&image[(int)rint(lod)], form, sampler, coord);
    color.is_undefined |= fabs(weight - 0.5) < 0x1p-20;
    return color;
  }
  Color color = sample_level(&image[(int)floor(lod)], form, sampler, coord);
  Color next = sample_level(&image[(int)ceil(lod)], form, sampler, coord);
  for (int lane = 0; lane < 4; ++lane)
    color.value.lane[lane] += weight * (next.value.lane[lane] - color.value.lane[lane]);
  color.tolerance = 2 * FILTER_TOLERANCE;
  color.is_undefined |= next.is_undefined;
  return color;
}

static double level_of_detail(const Image *image, Form form, Vector dx, Vector dy) {
  const int size[] = {image->width, image->height, image->slices};
  double across = 0, down = 0;
  for (int axis = 0; axis < form.dimensions; ++axis) {
    across += pow(dx.lane[axis] * size[axis], 2);
    down += pow(dy.lane[axis] * size[axis], 2);
  }
  return isnan(across + down) ? NAN : log2(sqrt(fmax(across, down)));
}

// What the models of sampling instructions call. `at` ends with the level of detail.
void __test_sample(int sampler, const float *at, uint *color) {
  Vector coord = {{at[0], at[1], at[2]}};
  if (made_form.layered)
    coord.lane[made_form.dimensions] = at[2];
  to_registers(sample_mipmap(made_levels, made_form, sampler, coord, at[3]), color);
}

float __test_lod(const float *dx, const float *dy) {
  return (float)level_of_detail(made_levels, made_form, (Vector){{dx[0], dx[1], dx[2]}},
                                (Vector){{dy[0], dy[1], dy[2]}});
}
