// Searches the club's catalogue as a unit's name is typed, and fills the form from the match that is chosen.
(() => {
  const all = (selector, within) => [...within.querySelectorAll(selector)];
  const field = (form, name) => form.querySelector(`[name=${name}]:not([type=hidden])`);
  const searchOf = (form) => form?.querySelector("[data-catalogue]");
  const listOf = (form) => searchOf(form)?.querySelector("[role=group]");
  const say = (form, text) => (searchOf(form).querySelector("[role=status]").textContent = text);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A redraw replaces a form and keeps its values, so a choice is kept under what the form is for.
  const choices = new Map();
  const identity = (form) =>
    form.getAttribute("action") + all("[type=hidden]:not([name=csrfmiddlewaretoken], [name=key], [name=seen])", form).map((input) => input.value);

  let filling = false, timer, asked = 0;

  function callOff() {
    asked++;
    clearTimeout(timer);
  }

  function close(form) {
    callOff();
    listOf(form).hidden = true;
    listOf(form).replaceChildren();
  }

  async function search(purpose) {
    // By now the form may have been redrawn.
    const current = () => [...document.forms].find((form) => searchOf(form) && identity(form) === purpose);
    let form = current();
    if (!form) return;
    const { catalogue, faction } = searchOf(form).dataset, q = field(form, "entry").value.trim(), turn = ++asked;
    if (!q) return close(form);
    const reply = await fetch(`${catalogue}?${new URLSearchParams({ q, first: faction, most: 5 })}`)
      .then((sent) => sent.json()).catch(() => null);
    if (turn !== asked || !(form = current())) return;
    const matches = reply?.results || [], list = listOf(form), hadMatches = !list.hidden;
    list.replaceChildren(...matches.map((match) => button(form, match, faction)));
    list.hidden = !matches.length;
    if (!hadMatches) list.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (matches.length) say(form, `${matches.length}${reply.more ? " of the" : ""} match${matches.length > 1 ? "es" : ""} below. Press the down arrow to choose.`);
    else if (hadMatches) say(form, "No match in the catalogue.");
  }

  function button(form, match, faction) {
    const words = make("span", { className: "grow" });
    const detail = match.faction === faction ? match.summary : `${match.faction} · ${match.summary}`;
    words.append(make("b", { className: "serif", textContent: match.entry }), " ", make("small", { textContent: detail }));
    words.style.textAlign = "start";
    const choice = make("button", { type: "button", className: "pick wide", onclick: () => choose(form, match) });
    choice.append(words);
    return choice;
  }

  function set(input, value, property = "value") {
    if (!input) return;
    input[property] = value;
    filling = true;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    filling = false;
  }

  function setCategory(form, category) {
    const select = form.querySelector("select[name=category]");
    const offered = select ? [...select.options] : all("[name=category][type=radio]", form);
    const find = (value) => offered.find((each) => each.value === value);
    const wanted = find(category) || (["lords", "heroes"].includes(category) && find("characters"));
    if (wanted) select ? set(select, wanted.value) : set(wanted, true, "checked");
  }

  function price(form, match) {
    const models = +field(form, "models")?.value || match.min_models || 1;
    set(field(form, "points"), +(match.model_points * models + +match.flat_points).toFixed(2));
  }

  function choose(form, match) {
    const put = (name, value) => set(field(form, name), value ?? field(form, name)?.defaultValue);
    const filled = form.dataset.filled;
    const priced = match.model_points !== null, apart = !!field(form, "model_points");
    put("entry", match.entry);
    setCategory(form, match.category);
    all("[name=traits][type=checkbox]", form).forEach((box) => set(box, match.traits.includes(box.value), "checked"));
    // What the match does not know stays as typed, unless an earlier match put it there.
    const known = {
      models: match.min_models, min_models: match.min_models, wounds: match.wounds,
      max_wizard_level: match.max_wizard_level || null, options: priced ? match.options.join("\n") : null,
      model_points: priced ? +match.model_points : null, points: priced ? +(apart ? match.flat_points : match.points) : null,
    };
    for (const [name, value] of Object.entries(known)) if (value !== null || filled?.split(" ").includes(name)) put(name, value);
    form.dataset.filled = Object.keys(known).filter((name) => known[name] !== null).join(" ");
    form.dataset.corrected = "chosen";
    choices.set(identity(form), { match, follows: priced && !apart });
    close(form);
    say(form, `Filled in ${match.entry}: ${match.summary}.`);
    // Not a text field, which would keep a phone's keyboard over what was filled in.
    searchOf(form).tabIndex = -1;
    searchOf(form).focus({ preventScroll: true });
  }

  // In the capture phase, so that the guess in musterhall.js already knows whether a choice stands.
  document.addEventListener("input", ({ target }) => {
    const { form, name } = target;
    if (filling || !searchOf(form)) return;
    if (name === "entry") {
      choices.delete(identity(form));
      if (form.dataset.corrected === "chosen") delete form.dataset.corrected;
      clearTimeout(timer);
      timer = setTimeout(search, 150, identity(form));
      return;
    }
    // Matches neither come nor go now, since that would move the form under a thumb.
    callOff();
    const choice = choices.get(identity(form));
    if (choice?.match.entry !== field(form, "entry").value) return;
    form.dataset.corrected ||= "chosen";
    if (name === "points") choice.follows = false;
    if (name === "models" && choice.follows) price(form, choice.match);
  }, true);

  document.addEventListener("keydown", (event) => {
    const { target, key } = event, list = listOf(target.form);
    if (!list || list.hidden) return;
    const stops = [field(target.form, "entry"), ...list.children], at = stops.indexOf(target);
    if (at < 0 || !["ArrowDown", "ArrowUp", "Escape"].includes(key)) return;
    event.preventDefault();
    stops[key === "Escape" ? 0 : (at + (key === "ArrowDown" ? 1 : stops.length - 1)) % stops.length].focus();
    if (key === "Escape") close(target.form);
  });
})();
