// Lists the words on screen that something cuts off, or that stick out of their own box.
// People's names, which are in <bdi>, may be shortened, and whatever scrolls may be longer than its window.
// Only a focusable region may scroll sideways.
() => {
  const SLACK = 1.5;
  const faults = new Set();
  const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest(".unseen, bdi, option") || !parent.checkVisibility({ visibilityProperty: true })) continue;
    const range = document.createRange();
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    // A font's box is taller than its letters.
    const leading = Number.parseFloat(getComputedStyle(parent).fontSize) / 4;
    let scrolls = false;
    for (let holder = parent; holder; holder = holder.parentElement) {
      const { display, overflowY } = getComputedStyle(holder);
      if (display === "contents" || display === "inline") continue;
      if (holder.matches("[role=region][tabindex]")) break;
      const box = holder.getBoundingClientRect();
      const clips = overflowY !== "visible";
      const isOwn = holder === parent || holder.matches("button, a, .card, html");
      scrolls ||= overflowY === "auto";
      const across = Math.max(box.left - words.left, words.right - box.right);
      const down = Math.max(box.top - words.top, words.bottom - box.bottom) - leading;
      const isBadge = holder !== parent && getComputedStyle(parent).position === "absolute";
      if (isBadge && !clips) continue;
      if ((clips || isOwn) && across > SLACK) faults.add(text.data);
      if ((clips || holder.matches("button")) && !scrolls && down > SLACK) faults.add(text.data);
      if (holder.matches("dialog")) break;
    }
  }
  return [...faults];
};
