
// In a notebook, frames come from the kernel, and all views of one explorer share them.
export default () => {
  const frames = new Map();
  const views = new Set();
  return {
    initialize({ model }) {
      model.on("msg:custom", ({ key, summary }, [png]) => {
        if (frames.has(key)) return;
        const src = png?.byteLength ? URL.createObjectURL(new Blob([png], { type: "image/png" })) : "";
        frames.set(key, { src, summary, held: heldPicture(src) });
        for (const view of views) {
          view.explorer.figure.dataset.frames = frames.size;
          if (view.awaited === key) view.explorer.show();
        }
      });
      return () => frames.forEach(({ src }) => URL.revokeObjectURL(src));
    },

    render({ model, el }) {
      el.innerHTML = model.get("html");
      // The notebook would take the arrow keys. It keeps Shift+Enter, Escape and the like.
      el.querySelector("form").addEventListener("keydown", (event) => {
        const runsCell = event.key === "Enter" && event.shiftKey;
        if (!(runsCell || event.key === "Escape" || event.ctrlKey || event.metaKey)) event.stopPropagation();
      });
      const first = { src: el.querySelector("img").src, summary: el.querySelector("[role=status]").textContent };
      const view = {};
      view.explorer = workExplorer(el.firstChild, (place) => {
        const key = place.join("-");
        view.start ??= key;
        view.awaited = frames.has(key) ? null : key;
        // Later, since this throws once the kernel has restarted, and the caption must still change.
        if (view.awaited) queueMicrotask(() => model.send({ at: place, held: [...frames.keys()] }));
        return frames.get(key) ?? (key === view.start ? first : undefined);
      });
      views.add(view);
      return () => views.delete(view);
    },
  };
};
