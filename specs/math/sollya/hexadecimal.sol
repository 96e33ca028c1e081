// Prints word `index` of the fraction of `value`, in words of `size` bits, as an integer.
procedure print_word(value, index, size) {
  var word, text, i, digits;
  digits = [|"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"|];
  word = floor(value * 2^(size * (index + 1))) - 2^size * floor(value * 2^(size * index));
  text = "";
  for i from 1 to ceil(size / 4) do {
    text = digits[word - 16 * floor(word / 16)] @ text;
    word = floor(word / 16);
  };
  print("0x" @ text);
};
