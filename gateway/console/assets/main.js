/* Shows the sign-in page, or the frame with the page that the address names: #/PAGE/SUBJECT. */

import { showAudit } from "./audit_page.js";
import { element } from "./dom.js";
import { showFeed } from "./feed_page.js";
import { showGroup, showGroups } from "./groups_page.js";
import { showLog } from "./log_page.js";
import { showMap } from "./map_page.js";
import { showReports } from "./moderation.js";
import { connectionBanner, messageOf, toasts } from "./notices.js";
import { showOverview } from "./overview_page.js";
import { showPlayer } from "./player_page.js";
import { showScripts } from "./scripts_page.js";
import { showSearch } from "./search_page.js";
import { endSession, may, session } from "./session.js";
import { brand, showSignIn } from "./sign_in_page.js";
import { showTokens } from "./tokens_page.js";
import { watchVitals } from "./vitals.js";
import { badge, button, row } from "./widgets.js";
import { showWorld, showWorlds } from "./world_page.js";

/**
 * `signal` aborts when the user leaves the page.
 * @typedef {(main: HTMLElement, signal: AbortSignal, subject: string) => any} ShowPage
 */

/**
 * @type {{key: string, title: string, role: Api.AdminRole, show: ShowPage, showOne?: ShowPage}[]}
 */
const PAGES = [
  { key: "overview", title: "Overview", role: "viewer", show: showOverview },
  { key: "map", title: "Live map", role: "viewer", show: showMap },
  { key: "players", title: "Players", role: "viewer", show: showSearch, showOne: showPlayer },
  { key: "worlds", title: "Worlds", role: "viewer", show: showWorlds, showOne: showWorld },
  { key: "groups", title: "Groups", role: "viewer", show: showGroups, showOne: showGroup },
  { key: "scripts", title: "Scripts", role: "viewer", show: showScripts },
  { key: "feed", title: "Feed", role: "viewer", show: showFeed },
  { key: "audit", title: "Audit", role: "viewer", show: showAudit },
  { key: "reports", title: "Reports", role: "moderator", show: showReports },
  { key: "log", title: "Admin log", role: "moderator", show: showLog },
  { key: "tokens", title: "Tokens", role: "admin", show: showTokens },
];

let visit = new AbortController();
let sitting = new AbortController();

const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

async function showPage() {
  const [, key, subject = ""] = location.hash.split("/");
  const page = PAGES.find((each) => each.key === key && may(each.role)) ?? PAGES[0];
  const main = element("main", { tabIndex: -1 });
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  document.title = `${page.title} · Paddock`;
  document.querySelector("main")?.replaceWith(main);
  document.querySelectorAll("nav a").forEach((anchor) =>
    anchor.setAttribute("aria-current", anchor.textContent === page.title ? "page" : "false"));
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    const show = (subject && page.showOne) || page.show;
    await show(main, visit.signal, decodeURIComponent(subject));
  } catch (error) {
    main.append(element("p", { className: "banner", role: "alert" }, messageOf(error)),
      row(button("Try again", showPage)));
  }
}

/** @param {Api.AdminIdentity} admin */
function showFrame(admin) {
  const links = PAGES.filter((page) => may(page.role))
    .map((page) => element("a", { href: `#/${page.key}` }, page.title));
  sitting = new AbortController();
  document.body.replaceChildren(
    element("div", { className: "frame" },
      element("header", { className: "sidebar" }, brand(), element("nav", {}, ...links),
        row(element("p", {}, admin.name), badge(admin.role)),
        button("Sign out", () => endSession())),
      element("div", { className: "content" },
        connectionBanner.element, watchVitals(sitting.signal), element("main"))),
    toasts);
  addEventListener("hashchange", showPage, { signal: sitting.signal });
  showPage();
}

session.onEnd = (reason) => {
  visit.abort();
  sitting.abort();
  toasts.replaceChildren();
  showSignIn(showFrame, reason);
};
showSignIn(showFrame);
