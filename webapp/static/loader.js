/**
 * Starts every page: fetches its bundles (service/web/bundles.py) and runs their modules.
 * It is written in ES5, so that a web view too old to parse the rest can still say so.
 */
(function () {
  var page = /** @type {Record<string, string>} */ (document.currentScript && document.currentScript.dataset);
  /** @type {Record<string, unknown>} By path in static/: a module's function, or the content of another file. */
  var files = Object.create(null);
  /** @type {Record<string, unknown>} */
  var exported = Object.create(null);
  /** @type {Record<string, Promise<void>>} */
  var fetching = Object.create(null);
  var isOutdated = false;
  /** A page that is still out of date this soon after a reload would reload for ever. */
  var RELOAD_PAUSE_MS = 10000;

  /** @param {string} path */
  function require(path) {
    var file = files[path];
    if (typeof file !== "function") return file;
    if (!(path in exported)) {
      exported[path] = file(require, function (/** @type {string} */ relative) {
        return load(new URL(relative, location.origin + "/" + path).pathname.slice(1));
      });
    }
    return exported[path];
  }

  /** @param {string} path */
  function load(path) {
    return fetchBundle(path).then(function () {
      return require(path);
    });
  }

  /** @param {string} path */
  function fetchBundle(path) {
    if (path in files) return Promise.resolve();
    fetching[path] =
      fetching[path] ||
      new Promise(function (resolve, reject) {
        var script = document.createElement("script");
        script.src = page.bundles + path;
        script.onerror = function () {
          delete fetching[path];
          reject(new Error(path + " could not be loaded"));
        };
        script.onload = function (event) {
          if (path in files) resolve();
          else if (!isOutdated) showTooOld();
          else if (mayReload()) location.reload();
          else if (script.onerror) script.onerror(event);
        };
        document.head.appendChild(script);
      });
    return fetching[path];
  }

  function mayReload() {
    var visit = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
    return visit.type !== "reload" || performance.now() > RELOAD_PAUSE_MS;
  }

  /** Every page needs <dialog>, and those that fill the screen lay their table out by container queries. */
  function isRecentEnough() {
    var hasTable = document.body.classList.contains("screen");
    return "HTMLDialogElement" in window && (!hasTable || CSS.supports("container-type", "size"));
  }

  /** @type {(parent: Element, tag: string, text: string) => HTMLElement} */
  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  /** @param {string} title */
  function showNotice(title) {
    document.body.className = document.body.textContent = "";
    var notice = add(document.body, "div", "");
    notice.className = "notice";
    notice.style.marginTop = "20vh";
    notice.setAttribute("role", "alert");
    add(notice, "h1", title);
    return notice;
  }

  function showTooOld() {
    add(showNotice(page.tooOld), "p", page.upgrade);
  }

  function showUnreachable() {
    var retry = add(showNotice(page.unreachable), "button", page.retry);
    retry.className = "button primary";
    retry.onclick = function () {
      location.reload();
    };
  }

  /** Preloaded modules run at once too, so that their styles and art are in before the data is. */
  function start() {
    require(page.entry);
    document.querySelectorAll("link[rel=preload]").forEach(function (link) {
      // The page's own import of one that fails tries again, and says so.
      load(String(link.getAttribute("href")).replace(page.bundles, "")).catch(function () {});
    });
  }

  window.oyako = {
    load: load,
    define: function (bundle) {
      Object.assign(files, bundle);
    },
    outdated: function () {
      isOutdated = true;
    },
  };

  if (isRecentEnough()) fetchBundle(page.entry).then(start, showUnreachable);
  else showTooOld();
})();
