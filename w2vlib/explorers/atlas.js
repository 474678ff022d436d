/* exported atlas */
// Show the map that Python laid out. Words are listed commonest first, and the first `x.length` have a place.
function atlas(el, { words, x, y, neighbours, cosines, description }) {
  el.innerHTML = `<div style="display: flex; flex-wrap: wrap; gap: 6px; align-items: center">
      <label>find <input type="search" size="16"></label>
      <button aria-label="Zoom in">+</button><button aria-label="Zoom out">−</button><button>Whole map</button></div>
    <div style="display: flex; flex-wrap: wrap; gap: 8px; margin-top: 4px">
      <canvas class="w2v-picture" tabindex="0" role="application"></canvas>
      <div style="flex: 0 0 11em; overflow-wrap: anywhere"><b aria-live="polite"></b><ol></ol></div></div><small></small>
    <style>.w2v-atlas canvas {flex: 1 1 300px; min-width: 0; height: 440px; cursor: grab; touch-action: none;
        border: 1px solid #ccc; background: white}
      .jp-Notebook .w2v-atlas canvas {height: clamp(200px, 100vh - 220px, 480px)}
      .w2v-atlas ol {list-style: none; margin: 2px 0; padding: 0 !important}
      .w2v-atlas li button {border: 0; background: none; color: inherit; font: inherit; padding: 0; cursor: pointer;
        text-align: left}</style>`;
  const [search, closer, further, whole, canvas, heading, list, note] = el.querySelectorAll("input, button, canvas, b, ol, small");
  const pen = canvas.getContext("2d"), SIDE = 10000, WHOLE = { x: SIDE / 2, y: SIDE / 2, zoom: 1 };
  let view = { ...WHOLE }, chosen = -1, labels = [], due = false, grip = null;

  const scale = () => [canvas.clientWidth, canvas.clientHeight].map((side) => (0.94 * side * view.zoom) / SIDE);

  function paint() {
    due = false;
    if (!canvas.clientWidth) return; // hidden for now, as while the theme changes
    const width = canvas.clientWidth, height = canvas.clientHeight, [sx, sy] = scale();
    const across = (i) => (x[i] - view.x) * sx + width / 2, down = (i) => (y[i] - view.y) * sy + height / 2;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const visible = [...x.keys()].filter((i) => across(i) > 0 && across(i) < width && down(i) > 0 && down(i) < height);
    const near = chosen < 0 ? [] : [chosen, ...neighbours[chosen].filter((i) => i < x.length)];
    const dot = Math.min(5, 1.2 + view.zoom / 4);
    pen.fillStyle = "#8fc1e0";
    for (const i of visible) pen.fillRect(across(i) - dot / 2, down(i) - dot / 2, dot, dot);
    pen.strokeStyle = pen.fillStyle = "#E69F00";
    for (const i of near) {
      pen.stroke(new Path2D(`M${across(chosen)} ${down(chosen)}L${across(i)} ${down(i)}`));
      pen.fillRect(across(i) - 3, down(i) - 3, 6, 6);
    }
    // A word gets its label if no commoner word has taken the room, so more appear as you come closer.
    labels = [];
    pen.font = "13px sans-serif";
    pen.textAlign = "center";
    for (const i of [...near, ...visible]) {
      const left = across(i), top = down(i) - 5, half = 3.6 * Math.min(words[i].length, 24) + 5;
      if (labels.some((other) => Math.abs(other.top - top) < 17 && Math.abs(other.left - left) < other.half + half)) continue;
      labels.push({ i, left, top, half });
      pen.fillStyle = near.includes(i) ? "#A34700" : "black";
      pen.fillText(words[i], left, top, 2 * half);
    }
    labels.push(...visible.map((i) => ({ i, left: across(i), top: down(i) + 4, half: 6 }))); // dots can be clicked too
    el.dataset.view = JSON.stringify({ ...view, labelled: labels.length - visible.length });
  }

  function redraw() {
    if (!due) requestAnimationFrame(paint);
    due = true;
  }

  function pan(right, down) {
    const [sx, sy] = scale();
    view.x -= right / sx;
    view.y -= down / sy;
    redraw();
  }

  function zoom(factor, right = 0, down = 0) {
    pan(-right, -down);
    view.zoom = Math.max(1, Math.min(300, view.zoom * factor));
    pan(right, down);
  }

  function choose(i, travel) {
    chosen = i;
    heading.textContent = `Nearest to ${words[i]}`;
    list.replaceChildren(...neighbours[i].map((other, rank) => {
      const item = document.createElement("li"), button = item.appendChild(document.createElement("button"));
      button.textContent = `${(cosines[i][rank] / 100).toFixed(2)} ${words[other]}`;
      button.disabled = other >= x.length;
      button.title = button.disabled ? "Too rare to be on the map" : "Go there";
      button.onclick = () => (choose(other, true), canvas.focus({ preventScroll: true }));
      return item;
    }));
    if (travel) view = { x: x[i], y: y[i], zoom: Math.max(view.zoom, 14) };
    redraw();
  }

  search.oninput = () => {
    const typed = search.value.trim(), mapped = words.slice(0, x.length);
    const i = mapped.includes(typed) ? mapped.indexOf(typed) : mapped.findIndex((word) => word.toLowerCase() === typed.toLowerCase());
    if (i >= 0) return choose(i, true);
    chosen = -1;
    heading.textContent = typed ? `“${typed}” is not on the map.` : "Click a word.";
    list.replaceChildren();
    redraw();
  };
  closer.onclick = () => zoom(2);
  further.onclick = () => zoom(0.5);
  whole.onclick = () => ((view = { ...WHOLE }), redraw());
  canvas.onwheel = (event) => {
    if (document.activeElement !== canvas && !event.ctrlKey) return; // until it is clicked, the page scrolls past it
    event.preventDefault();
    zoom(2 ** (-event.deltaY / 200), event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
  };
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return; // a second finger would make the map jump
    canvas.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, y: event.clientY, moved: 0 };
  };
  canvas.onpointermove = (event) => {
    if (!grip || !event.isPrimary) return;
    const right = event.clientX - grip.x, down = event.clientY - grip.y;
    grip = { x: event.clientX, y: event.clientY, moved: grip.moved + Math.abs(right) + Math.abs(down) };
    pan(right, down);
  };
  canvas.onpointerup = ({ offsetX, offsetY }) => {
    const hit = labels.find(({ left, top, half }) => Math.abs(left - offsetX) < half && Math.abs(top - 4 - offsetY) < 9);
    if (hit && grip?.moved < 4) choose(hit.i, false);
    canvas.focus({ preventScroll: true });
  };
  canvas.onlostpointercapture = () => (grip = null);
  canvas.onkeydown = (event) => {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if (!step && !factor) return;
    if (step) pan(...step);
    else zoom(factor);
    event.preventDefault();
    event.stopPropagation();
  };
  canvas.setAttribute("aria-label", `${description}. The arrow keys pan, and + and − zoom.`);
  note.textContent = `${description}. Drag to pan; click, then scroll to zoom.`;
  new ResizeObserver(redraw).observe(canvas);
  new IntersectionObserver(redraw).observe(canvas); // a browser may drop what is out of sight
  search.oninput();
}
