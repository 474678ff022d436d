// Show the picture that Python drew, and tell Python what the pointer does to it. Nothing is computed here.

const NUDGES = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };

// In a menu the arrow keys must choose. JupyterLab would take them to move between cells.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".w2v-explorer select")) target.setAttribute("data-lm-suppress-shortcuts", "");
});

function render({ model, el }) {
  el.classList.add("w2v-live", "mathjax_ignore", "tex2jax_ignore");
  el.innerHTML = `<style></style><div class="w2v-caption" aria-live="polite"></div>
    <div class="w2v-frame" role="group" data-lm-suppress-shortcuts></div><div class="w2v-settings"></div>`;
  const [hideStill, caption, frame, settings] = el.children;
  let scene, held, hovered, waiting, busy = false;

  function tell(tip) {
    caption.textContent = tip || `${scene.caption} ${scene.hint}`.trim();
  }

  function show() {
    scene = model.get("scene");
    const focused = frame.contains(document.activeElement) && document.activeElement.dataset.target;
    el.classList.toggle("w2v-error", scene.failed);
    tell();
    settings.textContent = scene.settings;
    frame.setAttribute("aria-label", scene.description);
    if (scene.failed) return;
    frame.innerHTML = scene.svg; // matplotlib has escaped all the text in it
    frame.firstElementChild.classList.add("w2v-picture");
    const seen = new Set();
    for (const part of frame.querySelectorAll("[data-target]")) {
      const name = part.dataset.target, target = scene.targets[name];
      if (!target) continue;
      part.classList.add(`w2v-${target.kind}`);
      if (seen.has(name)) continue;
      seen.add(name);
      part.setAttribute("tabindex", "0");
      part.setAttribute("role", target.kind === "point" ? "img" : "button");
      part.setAttribute("aria-label", target.tip);
      if (name === focused) part.focus({ preventScroll: true });
    }
  }

  // One message is in flight at a time. Of those that arise meanwhile only the last is sent, so a drag never lags.
  function send(message) {
    waiting = busy ? message : null;
    if (!busy) model.send(message);
    busy = true;
  }

  function report(name, x, y, [dx, dy] = [0, 0]) {
    const point = new DOMPoint(x, y).matrixTransform(frame.firstElementChild.getScreenCTM().inverse());
    send({ target: name, x: point.x + dx, y: point.y + dy });
  }

  function under(event) {
    const part = event.target.closest("[data-target]"), name = part?.dataset.target;
    return { part, name, ...scene.targets[name] };
  }

  function explain(event) {
    tell(!held && under(event).kind === "point" && under(event).tip);
    frame.title = under(event).tip ?? "";
  }

  frame.onpointerdown = (event) => {
    const { name, kind } = under(event);
    if (event.button || !kind || kind === "point") return;
    if (kind === "drag") frame.setPointerCapture(event.pointerId);
    held = kind === "drag" && name;
    report(name, event.clientX, event.clientY);
  };
  frame.onpointermove = (event) => {
    if (held) return report(held, event.clientX, event.clientY);
    const { name, hover } = under(event);
    if (hover && name !== hovered) report(name, event.clientX, event.clientY);
    hovered = name;
    explain(event);
  };
  frame.onlostpointercapture = () => (held = null);
  frame.onpointerleave = () => {
    hovered = null;
    tell();
  };
  frame.addEventListener("focusin", explain);
  frame.onkeydown = (event) => {
    const { part, name, kind } = under(event), nudge = kind === "drag" && NUDGES[event.key];
    if (!nudge && !(kind === "click" && ["Enter", " "].includes(event.key))) return;
    const box = part.getBoundingClientRect();
    report(name, box.x + box.width / 2, box.y + box.height / 2, nudge || undefined);
    event.preventDefault();
    event.stopPropagation();
  };

  model.on("msg:custom", () => {
    busy = false;
    if (waiting) send(waiting);
  });
  model.on("change:scene", show);
  // The kernel has gone. Give way to the still picture, which says how to wake the explorer.
  model.on("comm_live_update", () => {
    hideStill.textContent = "";
    el.closest(".w2v-explorer").style.display = "none";
  });
  show();
  hideStill.textContent = `.w2v-still.${scene.still} {display: none}`;
}

export default { render };
