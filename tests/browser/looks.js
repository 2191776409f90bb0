// Surveys the visible text and cards of a page, for looks.py.
async ({ leastPx, margin, scrolls }) => {
  const SLACK = 1.5;
  // A line's box is taller than its letters.
  const LEADING = 0.2;

  await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }

  const faults = [];
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".sr-only, option");
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const isInside = (box, outer) =>
    Object.entries(common(box, outer)).every(([edge, at]) => Math.abs(at - box[edge]) <= SLACK);

  const things = [];
  const add = (element, name, box) => {
    let mayBeCut = false;
    for (const outer of lineage(element).slice(0, -2)) {
      const style = getComputedStyle(outer);
      if (style.overflow === "visible") continue;
      mayBeCut ||= /auto|scroll/.test(style.overflow) || style.textOverflow === "ellipsis";
      mayBeCut ||= style.webkitLineClamp !== "none";
      const frame = outer.getBoundingClientRect();
      if (!mayBeCut && !isInside(box, frame)) faults.push(`${name} is cut off`);
      box = common(box, frame);
    }
    if (hasArea(box)) things.push({ element, name, box });
  };
  const checkSize = (element, name) => {
    const px = parseFloat(getComputedStyle(element).fontSize);
    if (px < leastPx - 0.05) faults.push(`${name} is ${px} px`);
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || !isSeen(element)) continue;
    const name = `"${data.trim()}"`;
    checkSize(element, name);
    if (element.closest(".card")) continue;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const trim = height * LEADING;
      add(element, name, { left, right, top: top + trim, bottom: bottom - trim });
    }
  }
  for (const end of [...document.querySelectorAll(".face i")].filter(isSeen)) {
    checkSize(end, `the corner of card ${end.dataset.n}`);
  }
  for (const card of [...document.querySelectorAll(".card, .code")].filter(isSeen)) {
    add(card, card.ariaLabel, card.getBoundingClientRect().toJSON());
  }

  const root = document.documentElement;
  const safe = {
    left: innerWidth * margin,
    right: innerWidth * (1 - margin),
    top: scrolls ? -Infinity : innerHeight * margin,
    bottom: scrolls ? Infinity : innerHeight * (1 - margin),
  };
  const canScroll = getComputedStyle(root).overflow !== "hidden";
  if (canScroll && root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (canScroll && !scrolls && root.scrollHeight > innerHeight) faults.push("the page scrolls");

  // Cards may lie on one another, and an open dialog lies on the page.
  const mayOverlap = (a, b) =>
    a === b ||
    (a.matches(".card") && b.matches(".card")) ||
    a.closest("dialog") !== b.closest("dialog");
  things.forEach(({ element, name, box }, n) => {
    if (!isInside(box, safe)) faults.push(`${name} is off the screen or in its margin`);
    for (const other of things.slice(n + 1)) {
      if (hasArea(common(box, other.box)) && !mayOverlap(element, other.element)) {
        faults.push(`${name} overlaps ${other.name}`);
      }
    }
  });
  return [...new Set(faults)];
}
