// Does what Android's web view does for a person who has chosen large text: it multiplies every font size and line
// height, whatever its unit, and leaves the boxes alone. Calling it with 1 undoes that.
(times) => {
  window.usualSizes ??= new WeakMap();
  const enlarge = (rule) => {
    for (const inner of rule.cssRules ?? []) enlarge(inner);
    if (!rule.style) return;
    if (!usualSizes.has(rule)) {
      const sizes = ["font-size", "line-height"].map((name) => [name, rule.style.getPropertyValue(name)]);
      usualSizes.set(rule, sizes.filter(([, value]) => /px|cq|v[wh]|var\(/.test(value)));
    }
    for (const [name, value] of usualSizes.get(rule)) rule.style.setProperty(name, `calc((${value}) * ${times})`);
  };
  for (const sheet of document.styleSheets) enlarge(sheet);
  // A page can see the change only by measuring, as it does when the window changes size.
  dispatchEvent(new Event("resize"));
  return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
};
