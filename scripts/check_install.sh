#!/usr/bin/env bash
# Installs Tabletop outside the checkout, from a wheel and from the last commit's git URL.
# Each has to play a game, take a picture, write a report, and take a move in a real window.
# The wheel also has to make, play and print a new game.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

play_in_window() {
  "$1" play stapel &
  trap "kill $!" EXIT
  window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Stapel')
  for _ in $(seq 30); do
    xdotool windowfocus "$window" key Down Return Up Return sleep 1
    grep -qs '"move":"place ' "$XDG_DATA_HOME"/tabletop/autosaves/*.tabletop && return
  done
  echo "The window took no move." >&2
  return 1
}

check() {
  uv venv --quiet --python 3.11 "$1"
  uv pip install --quiet --python "$1" "$2"
  local tabletop="$scratch/$1/bin/tabletop"
  "$tabletop" run penterwaltz --bots greedy,random --save "$1.tabletop" | grep 'White wins'
  "$tabletop" shot "$1.tabletop" -o "$1.png" --size 640x360
  test "$(stat -c %s "$1.png")" -gt 50000
  "$tabletop" playtest stapel -n 2 --gap-games 0 -o "$1-report" > /dev/null 2>&1
  test -s "$1-report/report.html"
  XDG_DATA_HOME="$scratch/$1-data" xvfb-run -a bash -ec "$(declare -f play_in_window); play_in_window '$tabletop'"
  echo "Installed from $1: fine."
}

own_game() {
  "$1" new my-game > /dev/null
  "$1" run my-game --bots greedy | grep -E 'wins|share the win'
  "$1" rulebook my-game -o my-game.pdf --dpi 50 2> /dev/null
  "$1" export my-game --format pnp -o cards.pdf > /dev/null
  test -s my-game.pdf -a -s cards.pdf
}

uv build --quiet --out-dir dist "$root"
check wheel dist/*.whl
own_game "$scratch/wheel/bin/tabletop"
check git "git+file://$root"
