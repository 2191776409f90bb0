// Moves the crop of a contestant's photo. The sliders hold it, as showrunner/lib/crops.py reads it.

const PREVIEW_PX = 320;

const form = document.getElementById("crop");
const table = form.querySelector(".light-table");
const photo = table.querySelector("img");
const frame = table.querySelector(".frame");
const { across, down, zoom } = form.elements;
const canvas = Object.assign(document.createElement("canvas"), { width: PREVIEW_PX, height: PREVIEW_PX });

await photo.decode().catch(() => {}); // if its file is missing, saving says so
const { naturalWidth: width, naturalHeight: height } = photo;
const [shorter, longer] = [Math.min(width, height), Math.max(width, height)];

// In the photo's own pixels.
function square() {
  const side = Math.min(Math.round((shorter * 100) / zoom.value), longer);
  const start = (room, slider) => (room > 0 ? (room * slider.value) / 100 : room / 2);
  return { side, left: start(width - side, across), top: start(height - side, down) };
}

// A slider keeps its value within its range, which keeps the square on the photo.
function moveTo(left, top) {
  const { side } = square();
  if (width > side) across.value = (100 * left) / (width - side);
  if (height > side) down.value = (100 * top) / (height - side);
}

let drawn;
function draw() {
  const { side, left, top } = (drawn = square());
  const percent = (pixels) => `${(100 * pixels) / longer}%`;
  frame.style.width = percent(side);
  frame.style.left = percent(left + (longer - width) / 2);
  frame.style.top = percent(top + (longer - height) / 2);
  across.disabled = width <= side;
  down.disabled = height <= side;

  const [pen, scale] = [canvas.getContext("2d"), PREVIEW_PX / side];
  pen.imageSmoothingQuality = "high";
  pen.clearRect(0, 0, PREVIEW_PX, PREVIEW_PX);
  pen.drawImage(photo, -left * scale, -top * scale, width * scale, height * scale);
  const picture = canvas.toDataURL();
  for (const preview of form.querySelectorAll(".previews img")) preview.src = picture;
}

function zoomOnTheMiddle() {
  const shift = (drawn.side - square().side) / 2;
  moveTo(drawn.left + shift, drawn.top + shift);
}

function drag(grab) {
  const [from, scale] = [drawn, longer / table.clientWidth];
  frame.setPointerCapture(grab.pointerId);
  frame.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== grab.pointerId) return;
    moveTo(from.left + (clientX - grab.clientX) * scale, from.top + (clientY - grab.clientY) * scale);
    draw();
  };
  frame.onlostpointercapture = () => (frame.onpointermove = null);
}

if (width) {
  zoom.min = Math.max(zoom.min, Math.floor((100 * shorter) / longer));
  zoom.addEventListener("input", zoomOnTheMiddle);
  form.addEventListener("input", draw);
  frame.addEventListener("pointerdown", drag);
  draw();
  frame.hidden = false;
}
