// Calls back someone who is looking at another tab: by the title, and by a soft sound.

import { labelButton } from "./controls.js";
import { byId, setAttributes } from "./dom.js";
import { recall, remember } from "./storage.js";

const NOTES_HZ = [659, 880];
const NOTE_GAP_SECONDS = 0.14;
const FADE_SECONDS = 0.6;
const VOLUME = 0.12;

let shown = null; // the last view
let missed = ""; // what a friend has done since the tab was hidden
let audio = null;

const hasSound = () => recall("sound") !== "off";
const isWithFriend = () => ["friends", "study"].includes(shown?.mode);

export function listenForAttention() {
  labelButton(byId("sound"), "sound", "Sound");
  byId("sound").addEventListener("click", () => {
    remember("sound", hasSound() ? "off" : "on");
    drawSwitch();
    chime();
  });
  // A browser lets sound start only at a tap or a key, so it is made ready then.
  document.addEventListener("click", () => isWithFriend() && hasSound() && readyAudio());
  document.addEventListener("visibilitychange", () => {
    missed = "";
    if (shown) drawTitle();
  });
}

export function drawAttention(view) {
  const isNews = view.alert && (view.alert !== shown?.alert || view.revision !== shown.revision);
  if (isNews && document.hidden && shown) chime();
  if (isNews || !view.alert) missed = document.hidden ? view.alert : "";
  shown = view;
  drawTitle();
  drawSwitch();
}

function drawTitle() {
  document.title = `${missed ? `● ${missed}` : shown.status} · Noughts`;
}

function drawSwitch() {
  byId("sound").parentElement.hidden = !isWithFriend();
  setAttributes(byId("sound"), { "aria-pressed": hasSound() });
}

function readyAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  if (!hasSound()) return;
  readyAudio();
  NOTES_HZ.forEach((frequency, number) => {
    const start = audio.currentTime + number * NOTE_GAP_SECONDS;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + FADE_SECONDS);
  });
}
