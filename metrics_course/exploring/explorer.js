// An explorer's frames are drawn in Python. Its controls only choose which one to show.

// "1,000", "0,35", "−2" and "40 %" are all read as the person who typed them meant.
function numberIn(text) {
  const bare = text.replace(/[\s%]/g, "").replace("−", "-");
  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  return bare ? Number(grouped ? bare.replaceAll(",", "") : bare.replace(",", ".")) : NaN;
}

function sliderIn(row) {
  const [slider, box] = row.querySelectorAll("input");
  const readings = JSON.parse(slider.dataset.readings);
  const numbers = readings.map(numberIn);
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => {
    const isShare = box.value.includes("%") && !readings[0].includes("%") && Math.max(...numbers) <= 1;
    const typed = numberIn(box.value) / (isShare ? 100 : 1);
    if (Number.isFinite(typed)) {
      const gaps = numbers.map((number) => Math.abs(number - typed));
      slider.value = gaps.indexOf(Math.min(...gaps));
    }
    if (!(typed >= Math.min(...numbers) && typed <= Math.max(...numbers))) {
      box.setCustomValidity(`Type a number from ${readings[0]} to ${readings.at(-1)}.`);
      box.reportValidity();
    }
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  row.addEventListener("keydown", () => box.setCustomValidity(""));
  // Safari does not focus a slider that is clicked, so the arrow keys would miss it.
  slider.addEventListener("click", () => slider.focus());
  return {
    get: () => slider.valueAsNumber,
    set(index) {
      slider.value = index;
      slider.setAttribute("aria-valuetext", (box.value = readings[index]));
    },
  };
}

function buttonsIn(row) {
  const buttons = [...row.querySelectorAll("input")];
  return {
    get: () => buttons.findIndex((button) => button.checked),
    set: (index) => (buttons[index].checked = true),
  };
}

// `frameAt(place)` gives {src, summary}, or nothing if that frame is still to come.
// The figure fires "moved" when the reader moves a control.
function workExplorer(figure, frameAt) {
  const [form, picture, caption] = ["form", "img", "[role=status]"].map((part) => figure.querySelector(part));
  const rows = [...form.querySelectorAll("fieldset")];
  const controls = rows.map((row) => (row.querySelector("[type=range]") ? sliderIn : buttonsIn)(row));
  const positions = () => controls.map((control) => control.get());

  function show(wanted = positions()) {
    const place = rows.map((row, at) => {
      controls[at].set(wanted[at]);
      const needs = Object.entries(JSON.parse(row.dataset.needs));
      row.disabled = needs.some(([other, allowed]) => rows[other].disabled || !allowed.includes(wanted[other]));
      return row.disabled ? Number(row.dataset.start) : wanted[at];
    });
    const frame = frameAt(place);
    figure.classList.toggle("stale", !frame?.src);
    caption.textContent = frame?.summary ?? "Waiting for Python to draw this. If nothing comes, run the cells above, and then this one.";
    if (frame?.src) Object.assign(picture, { src: frame.src, alt: `${figure.dataset.title}. ${frame.summary}` });
  }

  // Enter in a box fires its "change", but must not send the form.
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    if (event.target.type === "text") return;
    show();
    figure.dispatchEvent(new Event("moved"));
  });
  show();
  return { figure, show, positions };
}

// A picture that is held like this is in memory, and shows without a wait.
function heldPicture(src) {
  return Object.assign(new Image(), { src });
}
