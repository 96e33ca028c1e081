// Needs bound.sol.

procedure print_integer(word, size) {
  var text, i, digits;
  digits = [|"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"|];
  text = "";
  for i from 1 to ceil(size / 4) do {
    text = digits[word - 16 * floor(word / 16)] @ text;
    word = floor(word / 16);
  };
  print("0x" @ text);
};

// Prints the first words of the fraction c, each of `size` bits, as integers.
procedure show_words(c, count, size) {
  var value, word, sum, i;
  value = round(c, prec, RD);
  sum = 0;
  for i from 1 to count do {
    word = floor((value - sum) * 2^(size * i));
    print_integer(word, size);
    sum = round(sum + word * 2^(-size * i), prec, RN);
  };
  prove(sum, c, [0; 1], absolute, 2^(-size * count));
};
