#!/usr/bin/env bash
# Checks values on this machine's first NVIDIA GPU, and times them. Made by `clcgen verify --pack`.
# Usage: run [SPEC...]. JOBS is how many rows run at once. Exits with 1 if a row fails, and 2 if none can run.
set -uo pipefail
cd "$(dirname "$0")" || exit 2
export LD_LIBRARY_PATH=lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

for spec in "$@"; do
  [[ -f values/$spec ]] || { echo "error: \`$spec\` is not among the files of $PWD/values" >&2 && exit 2; }
done
gpu=$(./describe) || { echo "error: cannot open a GPU: $gpu" >&2 && exit 2; }
echo "Running on $gpu."

check_row() {
  local spec arguments limit subject printed tally='"samples": ([0-9]+).*"worst": ([^,]+), "input": "([^"]*)"'
  IFS=$'\t' read -r spec arguments limit subject <<<"$1"
  read -ra arguments <<<"$arguments"
  if ! printed=$("values/$spec" "${arguments[@]}" 2>&1) || ! [[ $printed =~ $tally ]]; then
    echo "FAILED $spec: $subject: ${printed//$'\n'/ }"
  elif [[ $limit == - || -z ${BASH_REMATCH[3]} ]]; then
    echo "passed $spec: $subject"
  else
    LC_ALL=C printf 'passed %s: %s: %.3f ulp of %s at %s, over %s inputs\n' \
      "$spec" "$subject" "${BASH_REMATCH[2]}" "$limit" "${BASH_REMATCH[3]}" "${BASH_REMATCH[1]}"
  fi
}
export -f check_row

rows=() passed=0
while IFS= read -r row; do
  [[ $# == 0 || " $* " == *" ${row%%$'\t'*} "* ]] && rows+=("$row")
done <rows.tsv
while IFS= read -r line; do
  echo "$line"
  [[ $line == passed* ]] && ((++passed))
done < <(printf '%s\0' "${rows[@]}" | xargs -0 -n 1 -P "${JOBS:-$(nproc)}" bash -c "check_row \"\$1\"" -)
failed=$((${#rows[@]} - passed))

if [[ $# == 0 && -f timings ]]; then
  echo
  ./timings || ((++failed))
fi
printf '\nverify: %d passed, %d failed\n' "$passed" "$failed"
((failed == 0))
