// Tells a browser that is too old for the other scripts so. This one uses nothing newer than 2015.

(function () {
  const hasAll =
    window.HTMLDialogElement &&
    window.ResizeObserver &&
    Element.prototype.replaceChildren &&
    CSS.supports("selector(:is(:focus-visible))");
  if (hasAll) return;
  document.getElementById("old-browser").hidden = false;
  document.documentElement.className = "too-old";
})();
