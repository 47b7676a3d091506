// Tells a browser that is too old for the other scripts, or cannot load them, so. This one uses nothing newer than 2015.

(function () {
  const hasAll =
    window.HTMLDialogElement &&
    window.ResizeObserver &&
    Element.prototype.replaceChildren &&
    CSS.supports("selector(:is(:focus-visible))");
  const isOnDisk = location.protocol === "file:"; // from which a browser will not load modules
  if (hasAll && !isOnDisk) return;
  const notice = document.getElementById("old-browser");
  if (isOnDisk) {
    notice.textContent =
      "A browser cannot run Noughts straight from a disk. Put this folder on the web or, to try it " +
      "here, run python3 -m http.server in it and open http://localhost:8000";
  }
  notice.hidden = false;
  document.documentElement.className = "too-old";
})();
