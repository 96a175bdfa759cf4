// Does what Android's web view does for a person who has chosen large text: it multiplies every font size and line
// height, whatever its unit, and leaves the boxes alone. Styles that have come since the last call are added.
(times) => {
  window.enlarged ??= new WeakSet();
  const enlarge = (rule) => {
    for (const inner of rule.cssRules ?? []) enlarge(inner);
    if (!rule.style || window.enlarged.has(rule)) return;
    window.enlarged.add(rule);
    for (const name of ["font-size", "line-height"]) {
      const value = rule.style.getPropertyValue(name);
      if (/px|cq|v[wh]|var\(/.test(value)) rule.style.setProperty(name, `calc((${value}) * ${times})`);
    }
  };
  for (const sheet of document.styleSheets) enlarge(sheet);
  document.documentElement.style.fontSize = `${16 * times}px`;
};
