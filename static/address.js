// A page that answers a form would otherwise sit at an address that only takes forms.
history.replaceState(null, "", document.currentScript.dataset.address + location.hash);
