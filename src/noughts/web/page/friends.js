// Getting two friends to a table: the link, joining, and names.

import { onSubmit } from "./controls.js";
import { byId, setAttributes, setText } from "./dom.js";

const COPIED_MS = 2500;

export function listenToFriends(press) {
  for (const action of ["join", "rename"]) onSubmit(byId(action), ({ name }) => press(action, name));
  byId("link").addEventListener("focus", ({ target }) => target.select());
  byId("copy").addEventListener("click", async ({ target }) => {
    setText(target, (await copyLink()) ? "Copied" : "Copy it by hand");
    setTimeout(() => setText(target, "Copy link"), COPIED_MS);
  });
}

export function drawFriends({ actions, friends_note }, invitation) {
  setText(byId("friends-note"), friends_note);
  byId("join").hidden = !actions.join;
  byId("rename").hidden = !actions.rename;
  byId("invitation").hidden = !invitation;
  if (invitation) {
    setAttributes(byId("link"), { value: invitation.link });
    setAttributes(byId("code"), { src: invitation.code });
    setText(byId("warning"), invitation.warning);
  }
}

/** On plain http, as on a home network, there is only the older way to copy. */
async function copyLink() {
  try {
    await navigator.clipboard.writeText(byId("link").value);
    return true;
  } catch {
    byId("link").focus();
    byId("link").select();
    const isCopied = document.execCommand("copy");
    if (isCopied) byId("copy").focus();
    return isCopied;
  }
}
