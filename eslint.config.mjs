// The explorers' scripts run as they are, with no build step.
const browser = `atob Blob clearInterval DecompressionStream devicePixelRatio document DOMPoint
  IntersectionObserver Path2D requestAnimationFrame ResizeObserver Response setInterval setTimeout`;
const rules = `eqeqeq no-const-assign no-dupe-keys no-eval no-implied-eval no-redeclare no-undef no-unreachable
  no-unused-vars no-var prefer-const`;
const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

export default [
  { languageOptions: { sourceType: "script", globals: each(browser, "readonly") }, rules: each(rules, "error") },
  { files: ["**/picture.js"], languageOptions: { sourceType: "module" } },
];
