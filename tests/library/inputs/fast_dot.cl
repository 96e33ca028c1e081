// Each call folds, so only a wrong one leaves a call of `differs`.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
void differs(void);

#define CHECK(T)                                                               \
  if (dot((T)2, (T)11) != 22 || dot((T##2)(2, 3), (T##2)(11, 13)) != 61 ||     \
      dot((T##3)(2, 3, 5), (T##3)(11, 13, 17)) != 146 ||                       \
      dot((T##4)(2, 3, 5, 7), (T##4)(11, 13, 17, 19)) != 279)                  \
    differs();

void check(void) { CHECK(half) CHECK(float) CHECK(double) }

uint of_integers(uchar4 a, uchar4 b) { return dot(a, b); }
