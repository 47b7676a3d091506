// Links to hand on: an invitation to a friend, or a position.

import { openDialog } from "./dialogs.js";
import { byId, setAttributes, setClasses, setText } from "./dom.js";

let invitation = null; // its `link`, a `code` to scan, and a `warning` if no phone could follow it

export function listenToSharing() {
  byId("link").addEventListener("focus", ({ target }) => target.select());
  byId("copy").addEventListener("click", async () => {
    setText(byId("copy"), (await copyLink()) ? "Copied" : "Copy it by hand");
  });
}

/** While sending the link is the next step, it is in sight in place of the moves. */
export function drawInvitation(message) {
  invitation = message.invitation ?? invitation;
  const isWaiting = message.view.next_step === "share-link";
  if (!isWaiting && !byId("invitation").hidden) byId("sharing").close(); // the friend has come
  byId("invitation").hidden = !isWaiting;
  setClasses(byId("foot"), { inviting: isWaiting });
  if (!isWaiting) return;
  const [code, link, warning] = byId("invitation").children;
  setAttributes(code, { src: invitation.code });
  setText(link, invitation.link);
  setText(warning, invitation.warning);
}

export const shareInvitation = () => share("Send your friend this link", invitation);

export function sharePosition(link) {
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  share("A link to this position", { link, warning: isLocal ? "This link works only on this computer." : "" });
}

/** A browser may refuse to copy unless a button has just been pressed, so the dialog has one. */
async function share(title, { link, code, warning = "" }) {
  setText(byId("sharing-title"), title);
  setAttributes(byId("link"), { value: link });
  setAttributes(byId("code"), { src: code });
  byId("code").hidden = !code;
  setText(byId("warning"), warning);
  setText(byId("copy"), "Copy link");
  openDialog(byId("sharing"));
  byId("copy").focus();
  if (await copyLink()) setText(byId("copy"), "Copied");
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
