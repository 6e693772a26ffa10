// Behaviour for views/ui. Listeners sit on the document, so they also serve what htmx swaps in.
(() => {
  "use strict";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  // Menus are popovers: the browser draws them on top and closes them on Escape or an outside click.
  const openMenu = () => document.querySelector(".menu:popover-open");
  const menuItems = (menu) => all("[role=menuitem]:not(:disabled)", menu);

  function placeMenu(menu) {
    const anchor = menu.previousElementSibling.getBoundingClientRect();
    const fitsBelow = anchor.bottom + menu.offsetHeight + 12 < innerHeight;
    menu.style.top = `${Math.max(8, fitsBelow ? anchor.bottom + 4 : anchor.top - menu.offsetHeight - 4)}px`;
    menu.style.left = `${Math.max(8, Math.min(anchor.right, innerWidth - 8) - menu.offsetWidth)}px`;
  }

  function showMenu(button, index) {
    const menu = button.nextElementSibling;
    button.popoverTargetElement = menu;
    button.focus();
    menu.showPopover();
    placeMenu(menu);
    menuItems(menu).at(index)?.focus();
  }

  on("click", "[data-menu]", (button, event) => {
    event.preventDefault();
    if (openMenu() === button.nextElementSibling) openMenu().hidePopover();
    else showMenu(button, 0);
  });
  on("keydown", "[data-menu]", (button, event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    showMenu(button, event.key === "ArrowUp" ? -1 : 0);
  });
  on("keydown", ".menu", (menu, event) => {
    if (event.key === "Tab") return menu.hidePopover();
    const items = menuItems(menu);
    const at = items.indexOf(document.activeElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    items.at(next).focus();
  });
  on("click", "[role=menuitem]", () => openMenu()?.hidePopover());
  document.addEventListener("toggle", ({ target, newState }) => {
    if (target.matches(".menu")) target.previousElementSibling.ariaExpanded = newState === "open";
  }, true);
  for (const type of ["scroll", "resize"]) addEventListener(type, () => openMenu() && placeMenu(openMenu()), true);

  // Dialogs and the side bar
  on("click", "[data-dialog-open]", (button) => document.getElementById(button.dataset.dialogOpen).showModal());
  on("click", "[data-dialog-close]", (button) => button.closest("dialog").close());

  // The browser forgets who opened a dialog once a swap replaces or removes it.
  let dialogOpener = null;

  function syncDialogSlot() {
    const dialog = document.querySelector("#dialog > dialog");
    if (!dialog) {
      dialogOpener?.focus();
      dialogOpener = null;
    } else if (!dialog.open) {
      dialogOpener ??= document.activeElement;
      dialog.showModal();
    }
  }

  document.addEventListener("close", ({ target }) => {
    if (!target.matches("#dialog > dialog")) return;
    target.remove();
    syncDialogSlot();
  }, true);

  on("click", "[data-nav-toggle]", (button) => {
    button.ariaExpanded = !document.getElementById("side-bar").classList.toggle("hidden");
  });

  // Toasts
  function showToast(kind, text) {
    const toast = document.getElementById(`toast-${kind}`).content.firstElementChild.cloneNode(true);
    toast.querySelector("[data-toast-text]").textContent = text;
    // An open dialog makes the rest of the page inert, so it has its own region.
    const region = document.querySelector("dialog[open] .toasts") ?? document.getElementById("toasts");
    all(".toast", region).filter((old) => old.textContent === toast.textContent).forEach((old) => old.remove());
    region.append(toast);
    fadeToasts();
  }

  function fadeLater(toast) {
    setTimeout(() => {
      if (toast.matches(":hover, :focus-within")) return fadeLater(toast);
      toast.classList.add("opacity-0");
      setTimeout(() => toast.remove(), 300);
    }, 6000);
  }

  function fadeToasts() {
    for (const toast of all("[data-toast-fades]")) {
      toast.removeAttribute("data-toast-fades");
      fadeLater(toast);
    }
  }

  on("click", "[data-toast-close]", (button) => {
    button.closest(".toast").remove();
    focusContent();
  });

  on("click", "[data-print]", () => print());
  on("click", "[data-copy]", async (button) => {
    const source = button.closest("[data-copy-scope]").querySelector("code");
    try {
      await navigator.clipboard.writeText(source.textContent);
      showToast("success", "Copied.");
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      getSelection().selectAllChildren(source);
      showToast("info", "The text is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  });

  // A field's error is about what was sent, so it goes once that is changed.
  on("input", "[aria-invalid]", (field) => {
    field.removeAttribute("aria-invalid");
    document.getElementById(`${field.id}-error`)?.remove();
  });

  // Ticked rows
  const tickScope = (element) => element.closest("[data-tick-scope]") ?? element.form ?? document;
  const ticks = (element) => all("[data-tick]:not(:disabled)", tickScope(element));
  const tickedCount = (element) => ticks(element).filter((box) => box.checked).length;

  function reflectTicks() {
    for (const box of all("[data-tick-all]")) {
      const rows = ticks(box).filter((tick) => !tick.hidden);
      const count = rows.filter((tick) => tick.checked).length;
      box.checked = count > 0 && count === rows.length;
      box.indeterminate = count > 0 && !box.checked;
    }
    for (const button of all("[data-needs-ticks]")) {
      const count = tickedCount(button);
      const label = button.querySelector("[data-tick-count]");
      button.disabled = count === 0;
      if (label) label.textContent = count ? ` (${count.toLocaleString("en")})` : "";
    }
    for (const button of all("[data-ticked-label]")) {
      const count = tickedCount(button);
      const label = button.querySelector("span");
      button.dataset.plainLabel ??= label.textContent;
      label.textContent = count ? button.dataset.tickedLabel.replace("#", count.toLocaleString("en")) : button.dataset.plainLabel;
    }
  }

  // A form with data-keep-ticks remembers its ticks, in this tab, from page to page. Those out of view become hidden boxes.
  function rememberTicks(form) {
    const values = ticks(form).filter((box) => box.checked).map((box) => box.value);
    sessionStorage.setItem(form.dataset.keepTicks, JSON.stringify(values));
  }

  function recallTicks(form) {
    const values = new Set(JSON.parse(sessionStorage.getItem(form.dataset.keepTicks)));
    all("[data-tick][hidden]", form).forEach((box) => box.remove());
    const rows = ticks(form);
    for (const box of rows) box.checked = values.delete(box.value);
    for (const value of values) form.append(Object.assign(rows[0].cloneNode(), { value, hidden: true, checked: true, className: "" }));
  }

  function refreshTicks() {
    all("[data-keep-ticks]").forEach(recallTicks);
    reflectTicks();
  }

  function clearTicks(form) {
    sessionStorage.removeItem(form.dataset.keepTicks);
    refreshTicks();
  }

  on("change", "[data-tick-all]", (master) => ticks(master).forEach((box) => (box.checked = box.hidden || master.checked)));
  on("change", "[data-tick], [data-tick-all]", reflectTicks);
  on("change", "[data-keep-ticks]", rememberTicks);
  on("click", "[data-clear-ticks]", (button) => {
    clearTicks(button.form);
    button.form.querySelector("[data-tick-all]").focus();
  });
  on("htmx:afterRequest", "[data-keep-ticks]", (form, { detail }) => detail.requestConfig.elt === form && detail.xhr.status === 200 && clearTicks(form));

  // From a change of filter until its matches arrive, a button that acts on all matches would act on the old ones.
  let filterUnsent = false;
  const holdFilterButtons = () => all("[data-follows-filter]").forEach((button) => (button.disabled = true));

  on("input", "form[role=search]", () => {
    filterUnsent = true;
    holdFilterButtons();
  });
  on("htmx:beforeSend", "form[role=search]", () => (filterUnsent = false));
  document.addEventListener("htmx:afterSwap", () => filterUnsent && holdFilterButtons());

  // Times
  const day = { day: "numeric", month: "short", year: "numeric" };
  const timeFormats = {
    date: new Intl.DateTimeFormat("en-GB", day),
    day: new Intl.DateTimeFormat("en-GB", { ...day, timeZone: "UTC" }),
    datetime: new Intl.DateTimeFormat("en-GB", { ...day, hour: "2-digit", minute: "2-digit" }),
    zoned: new Intl.DateTimeFormat("en-GB", { ...day, hour: "2-digit", minute: "2-digit", timeZoneName: "short" }),
  };

  function localiseTimes() {
    for (const time of all("time[data-local]")) {
      time.textContent = timeFormats[time.dataset.local].format(new Date(time.dateTime));
      time.removeAttribute("data-local");
    }
    for (const input of all("input[data-time-zone]")) input.value ||= timeFormats.date.resolvedOptions().timeZone;
  }

  // A POST may cost money, so a second press is dropped while the first is under way.
  on("submit", "form[method=post]:not([data-repeatable])", (form, event) => {
    if (event.defaultPrevented) return;
    if (form.hasAttribute("data-submitted")) return event.preventDefault();
    form.setAttribute("data-submitted", "");
    event.submitter?.setAttribute("aria-busy", "true");
  });
  addEventListener("pageshow", () => {
    all("[data-submitted]").forEach((form) => form.removeAttribute("data-submitted"));
    all(".btn[aria-busy]").forEach((button) => button.removeAttribute("aria-busy"));
    refreshTicks();
  });

  const writing = new WeakSet();
  document.addEventListener("htmx:confirm", (event) => writing.has(event.detail.elt) && event.preventDefault());
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { elt, verb, triggeringEvent } = requestConfig;
    const button = triggeringEvent?.submitter ?? (elt.matches(".btn") ? elt : null);
    // An element with hx-sync says itself what becomes of a second request.
    if (verb !== "get" && !elt.hasAttribute("hx-sync")) writing.add(elt);
    button?.setAttribute("aria-busy", "true");
    xhr.addEventListener("loadend", () => {
      writing.delete(elt);
      button?.removeAttribute("aria-busy");
    });
  });

  // htmx gives focus back only to an element with an id. Any other would lose it to the top of the page.
  let focusedBeforeSwap = null;
  const nameOf = (element) => `${element.tagName} ${element.ariaLabel ?? element.textContent}`;

  function focusContent() {
    document.getElementById("main")?.focus({ preventScroll: true });
  }

  document.addEventListener("htmx:beforeSwap", () => (focusedBeforeSwap = document.activeElement));
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (focusedBeforeSwap?.isConnected !== false || document.activeElement !== document.body) return;
    const controls = all("a[href], button, input, select, textarea, [tabindex='0']", target).filter((e) => !e.disabled && e.checkVisibility());
    const twin = controls.find((control) => nameOf(control) === nameOf(focusedBeforeSwap));
    const heir = target.querySelector("[aria-invalid]") ?? twin ?? controls[0];
    if (heir) heir.focus();
    else focusContent();
  });

  // If what follows the typing grew shorter, a page scrolled to its end would jump under the pointer.
  on("htmx:beforeSwap", "[data-keep-height]", (area) => (area.style.minHeight = `${area.offsetHeight}px`));

  // Failed requests
  for (const type of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(type, () => showToast("danger", "Shelfmap did not answer. Check your connection and try again."));
  }
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const reason = plain && xhr.responseText.trim().slice(0, 500);
    showToast("danger", reason || `That did not work (error ${xhr.status}). Reload the page and try again.`);
  });

  // Narrow screens
  function labelCells() {
    for (const table of all(".data-table")) {
      const headers = [...table.tHead.rows[0].cells];
      // A row's first column names it, and needs no label.
      const first = headers.findIndex((header) => header.dataset.label);
      for (const row of table.tBodies[0].rows) {
        headers.forEach(({ dataset: { label } }, i) => i > first && label && row.cells[i]?.setAttribute("data-label", label));
      }
    }
  }

  function revealCurrentTabs() {
    for (const tab of all("[data-tabs] [aria-current]")) {
      const bar = tab.parentElement;
      bar.scrollLeft = tab.offsetLeft - bar.offsetLeft - (bar.clientWidth - tab.offsetWidth) / 2;
    }
  }

  for (const type of ["DOMContentLoaded", "resize"]) addEventListener(type, revealCurrentTabs);

  function enhance() {
    labelCells();
    localiseTimes();
    refreshTicks();
    fadeToasts();
    syncDialogSlot();
  }

  for (const type of ["DOMContentLoaded", "htmx:afterSwap", "htmx:load"]) document.addEventListener(type, enhance);
})();
