"""Motion that is handed on while it is worked out."""

import pickle

import numpy as np
import pytest
from helpers import ROOT, facts

from tabletop import Match, make_bot
from tabletop.app import sounds
from tabletop.geometry.live_playback import LivePlayback
from tabletop.geometry.playback import Playback
from tabletop.match.public import referee_of
from tabletop.match.showing_again import show_again, worth_watching_from
from tabletop.match.spectators import Opening, Spectator
from tabletop.testing import played, state_of


def slope(moves="", **terms):
    return played(ROOT / "tests/slope", moves, physics=True, **terms)


def watched(match):
    parts = []
    referee_of(match).show_to(Spectator(parts.append))
    return parts


def playbacks(parts):
    found = []
    for part in parts:
        if isinstance(part, Opening):
            found.append(LivePlayback(*part))
        elif not isinstance(part, str):
            found[-1].add(part)
    return found


def test_watching_changes_nothing_and_nor_does_a_save(tmp_path):
    seen, unseen, saved = slope(), slope(), slope()
    parts = watched(seen)
    for move in ("pull 0", "log -20 90 12", "pull 1", "log 10 95 -40"):
        saved.save(tmp_path / "a.tabletop")
        saved = Match.load(tmp_path / "a.tabletop")
        parts.clear()
        for match in (seen, unseen, saved):
            match.play(move)
        assert facts(seen) == facts(unseen) == facts(saved)
        for live, motion in zip(playbacks(parts), referee_of(unseen).motions, strict=True):
            for name, track in motion.tracks.items():
                for frame in (0, len(track) // 2, len(track) - 1):
                    shown = live.poses(live.landing + frame / 60)[name]
                    assert shown.position == pytest.approx(track[frame].position, abs=1e-3)
    assert "put it down at 10, 95" in parts[0]


def test_frames_are_sent_before_the_move_has_a_result():
    match, lengths = slope(), []
    referee_of(match).show_to(Spectator(lambda _: lengths.append(state_of(match).down)))
    match.play("pull 0")
    assert len(lengths) > 30
    assert (set(lengths), state_of(match).down) == ({0}, 2)


def test_a_hidden_piece_is_in_no_part():
    match = slope(options={"has_secret": True})
    parts, was = watched(match), referee_of(match).position.bodies["secret"]
    for move in ("pull 0", "log 0 120 0"):
        match.play(move)
    assert referee_of(match).position.bodies["secret"].pose.position[1] < was.pose.position[1] - 50
    assert b"secret" not in pickle.dumps(parts)
    assert {len(live.frames[-1]) for live in playbacks(parts)} == {4, 0, 5}  # with the log


def test_what_a_bot_imagines_is_not_shown():
    match = slope("pull 2")
    parts = watched(match)
    match.clone().play("park")
    make_bot("strong:4").choose(match)
    assert parts == []


def test_it_is_watched_again_from_the_last_move_that_stirred_anything():
    match = slope()
    assert worth_watching_from(referee_of(match), 0) is None
    first, again = watched(match), []
    for move in ("pull 0", "log 0 120 0"):
        match.play(move)
    assert worth_watching_from(referee_of(match), 0) == 0
    before = facts(match.clone())
    show_again(referee_of(match), Spectator(again.append))
    assert facts(match) == before
    for a, b in zip(playbacks(first), playbacks(again), strict=True):
        assert np.array_equal(a.frames, b.frames)


def test_each_knock_is_heard_once_however_the_pictures_fall(monkeypatch):
    match = slope()
    parts = watched(match)
    match.play("pull 0")
    [live] = playbacks(parts)
    expected = sorted(t for t, _, _ in sounds._impacts(Playback(referee_of(match).motions[0])))
    heard, speaker = [], sounds.Speaker()
    real = sounds.knocks_between
    monkeypatch.setattr(sounds, "keep_sounding", lambda *_: None)
    monkeypatch.setattr(sounds, "knocks_between", lambda *a: heard.extend(r := real(*a)) or r)
    for seconds in np.arange(0, live.seconds + 0.1, 0.037):
        speaker.follow(live, seconds, 1)
    assert len(expected) >= 2
    assert sorted(when for when, _, _ in heard) == pytest.approx(expected, abs=1 / 60)
    assert speaker._mixer.take(500).any()
