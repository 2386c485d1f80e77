"use strict";

// Keyword ranking over the data of rules_index/search/portable.py: BM25 on stems, with the lexicon's other
// wordings and a few of the signals that Umpire itself ranks by. It knows nothing of the page.

const WEIGHTS = { keywords: 4.7, around: 1.1, words: 2.6, inLine: 1.2, titleAsked: 1.8, phrases: 1.4, figure: 1.6, rulingWord: 1.2, aside: -0.8, opening: 0.4, numbered: 0.9, named: 4 };
const [K1, B, HEADING_WEIGHT] = [1.2, 0.75, 1.5]; // as in SQLite's BM25
const SHORTLIST = 40;
const LONGEST_PHRASE = 4;
const MOST_WORDS = 60;
const WORD = /\d+(?:\.\d+)+|\d+(?:st|nd|rd|th)\b|\d+|\p{L}+(?:'\p{L}+)?/gu; // "9.1.2", "3rd", "2", "can't"
const WANTS_FIGURE = /\bhow (?:many|much|far|long|big|often|close|near|high|large|strong|fast)\b|\b(?:cost|limit|range|max|maximum|minimum|modifier|drm|penalty|bonus|worth|size|odds|allowance)s?\b|\b(?:what|which) (?:turn|number|roll|date)\b/i;
const FIGURE = /(?:^|[^\d.])\d{1,3}(?!\d|\.\d)|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half|halved|double[ds]?|triple[ds]?|twice|once|unlimited|no limit)\b/i;
const WANTS_YES_OR_NO = /(?:^|[.,;] )(?:can|may|must|do|does|is|are|am|will)\b/i;
const RULING_WORD = /\b(?:not|never|no|cannot|only|may|must|can|always)\b|n['’]t\b/i;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** The words of a text, in lower case and without accents. "MPs" is "mp". */
function wordsOf(text) {
  const plain = text.replaceAll("’", "'").normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.replace(/([A-Z]{2})s\b/g, "$1").toLowerCase().match(WORD) ?? [];
}

/** How many letters must be added, dropped, changed or swapped to make one word of the other. */
function slipsBetween(first, second) {
  const rows = [Array.from({ length: second.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= first.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= second.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (first[i - 1] !== second[j - 1]));
      if (i > 1 && j > 1 && first[i - 1] === second[j - 2] && first[i - 2] === second[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[first.length][second.length];
}

class Ranker {
  constructor(index) {
    this.stemOf = new Map(Object.entries(index.forms).flatMap(([stem, forms]) => forms.split(" ").map((word) => [word, stem])));
    this.wordings = new Map(Object.entries(index.wordings));
    this.smallTalk = new Set(index.small_talk.split(" "));
    this.everyday = new Set(index.everyday.split(" "));
    this.windows = index.entries.flatMap(([id, caseId, titles, context, windows]) =>
      windows.map(([lines, leads, aside], place) => {
        const [heading, body] = [this.spaced(titles.join(" ")), this.spaced(`${context} ${leads} ${lines.join(" ")}`)];
        const size = heading.split(" ").length + body.split(" ").length - 4;
        return { id, caseId, title: titles.at(-1) ?? "", context, lines, aside, place, heading, body, size };
      }),
    );
    this.usualSize = sum(this.windows.map((each) => each.size)) / this.windows.length;
    this.found = new Map();
  }

  stem(word) {
    const bare = word.replace(/'s$/, "");
    return this.stemOf.get(bare) ?? bare.replaceAll("'", "");
  }

  /** A text's stems, each between spaces, so that a phrase is found as a substring. */
  spaced(text) {
    return ` ${wordsOf(text).map((word) => this.stem(word)).join(" ")} `;
  }

  /** BM25 by window, less its weight for rarity. */
  find(phrase) {
    if (!this.found.has(phrase)) {
      const count = (text) => text.split(` ${phrase} `).length - 1;
      const strengths = new Map();
      this.windows.forEach((window, at) => {
        const mentions = HEADING_WEIGHT * count(window.heading) + count(window.body);
        if (mentions) strengths.set(at, (mentions * (K1 + 1)) / (mentions + K1 * (1 - B + (B * window.size) / this.usualSize)));
      });
      this.found.set(phrase, strengths);
    }
    return this.found.get(phrase);
  }

  rarity(mentions) {
    return Math.log(1 + (this.windows.length - mentions + 0.5) / (mentions + 0.5));
  }

  /** The word that was meant by one that is not known. The last word may be only begun. */
  repair(word, isLast) {
    const known = this.stemOf.has(word) || this.smallTalk.has(word) || this.everyday.has(word);
    if (known || !/^\p{L}{3,30}$/u.test(word) || this.find(this.stem(word)).size) return word;
    const allowed = word.length >= 7 ? 2 : word.length >= 4 ? 1 : 0;
    let [best, fewest] = [word, allowed + 1];
    for (const other of [...this.smallTalk, ...this.stemOf.keys()]) {
      const begun = isLast && other.startsWith(word);
      if (!begun && (other[0] !== word[0] || Math.abs(other.length - word.length) > allowed)) continue;
      const slips = begun ? 0 : slipsBetween(word, other);
      if (slips > allowed) continue;
      const cost = slips + 1 / (2 + this.find(this.stem(other)).size); // of two as near, the commoner
      if (cost < fewest) [best, fewest] = [other, cost];
    }
    return best;
  }

  /** The question's topics: each word that matters, with every wording of it that the game uses. */
  read(question) {
    const typed = wordsOf(question).slice(-MOST_WORDS);
    const said = typed.map((word, at) => this.repair(word, at === typed.length - 1 && /\p{L}$/u.test(question)));
    const stems = said.map((word) => this.stem(word));
    const wordings = said.map((word, at) => (this.smallTalk.has(word) ? null : new Map([[stems[at], 1]])));
    for (let start = 0; start < said.length; start++) {
      for (let end = start + 1; end <= Math.min(start + LONGEST_PHRASE, said.length); end++) {
        const others = Object.entries(this.wordings.get(stems.slice(start, end).join(" ")) ?? {});
        const covered = [...said.keys()].slice(start, end).filter((at) => !this.smallTalk.has(said[at]));
        for (const at of covered.length || end - start < 2 ? covered : [start]) {
          for (const [wording, nearness] of others) {
            wordings[at] ??= new Map();
            wordings[at].set(wording, Math.max(nearness, wordings[at].get(wording) ?? 0));
          }
        }
      }
    }
    const topics = wordings.map((own, at) => own && stems.indexOf(stems[at]) === at && this.topic(own, at)).filter(Boolean);
    const pairs = topics.slice(1).map((topic, at) => stems.slice(topics[at].place, topic.place + 1)).filter((pair) => pair.length <= 4);
    return {
      topics,
      pairs: pairs.map((pair) => ` ${pair.join(" ")} `),
      stems: new Set(topics.flatMap((topic) => topic.wordings.flatMap(([wording]) => wording.split(" ")))),
      numbers: said.filter((word) => word.includes(".")),
      repairs: said.flatMap((word, at) => (word.startsWith(typed[at]) ? [] : [`${typed[at]} → ${word}`])),
      wantsFigure: WANTS_FIGURE.test(question),
      wantsYesOrNo: WANTS_YES_OR_NO.test(question),
    };
  }

  topic(offered, place) {
    const used = [...offered].filter(([wording]) => this.find(wording).size);
    const nearest = Math.max(...used.map(([, nearness]) => nearness));
    const mentions = new Set(used.flatMap(([wording, nearness]) => (nearness === nearest ? [...this.find(wording).keys()] : [])));
    const weight = used.length ? this.rarity(mentions.size) : 0;
    // A common word standing in for a rare one says no more than it would of itself.
    const wordings = used.map(([wording, nearness]) => [wording, nearness * Math.min(1, this.rarity(this.find(wording).size) / weight)]);
    return { place, weight, wordings };
  }

  /** For each topic, how nearly a spaced text has it. */
  matches(query, spaced) {
    return query.topics.map((topic) => Math.max(0, ...topic.wordings.map(([wording, nearness]) => (spaced.includes(` ${wording} `) ? nearness : 0))));
  }

  /** How much of the question a spaced text holds, by the rarity of its words. */
  share(query, spaced) {
    const held = this.matches(query, spaced).map((nearness, at) => nearness * query.topics[at].weight);
    return sum(held) / (sum(query.topics.map((topic) => topic.weight)) || 1);
  }

  /** The best window of each case, ruling or amendment, best first, each with its best line. */
  rank(query) {
    const keywords = new Float64Array(this.windows.length);
    for (const topic of query.topics) {
      const best = new Map();
      for (const [wording, nearness] of topic.wordings) {
        for (const [at, strength] of this.find(wording)) best.set(at, Math.max(best.get(at) ?? 0, nearness * strength));
      }
      for (const [at, strength] of best) keywords[at] += topic.weight * strength;
    }
    const order = [...keywords.keys()].filter((at) => keywords[at]).sort((a, b) => keywords[b] - keywords[a]);
    const named = [...keywords.keys()].filter((at) => query.numbers.includes(this.windows[at].caseId));
    const scored = [...new Set([...order.slice(0, SHORTLIST), ...named])].map((at) => this.score(query, at, keywords, keywords[order[0]] ?? 1));
    scored.sort((a, b) => b.score - a.score);
    return scored.filter((each, at) => scored.findIndex((other) => other.window.id === each.window.id) === at);
  }

  score(query, at, keywords, strongest) {
    const window = this.windows[at];
    const text = window.lines.join(" ");
    const around = window.heading + this.spaced(window.context);
    const shares = window.lines.map((line) => this.share(query, around + this.spaced(line)) + 0.01 * this.share(query, this.spaced(line)));
    const title = wordsOf(window.title.split("(")[0]).filter((word) => !this.smallTalk.has(word));
    const signals = {
      keywords: keywords[at] / strongest,
      around: sum([-2, -1, 1, 2].map((step) => keywords[at + step] ?? 0)) / 4 / strongest,
      words: sum(this.matches(query, window.heading + window.body)) / query.topics.length,
      inLine: Math.max(...shares),
      titleAsked: title.filter((word) => query.stems.has(this.stem(word))).length / (title.length || 1),
      phrases: query.pairs.filter((pair) => window.heading.includes(pair) || window.body.includes(pair)).length / (query.pairs.length + 1),
      figure: query.wantsFigure && FIGURE.test(text),
      rulingWord: query.wantsYesOrNo && RULING_WORD.test(text),
      aside: window.aside,
      opening: window.place === 0,
      numbered: /^\d/.test(window.caseId ?? ""),
      named: query.numbers.includes(window.caseId),
    };
    const score = sum(Object.entries(WEIGHTS).map(([name, weight]) => weight * signals[name]));
    return { window, score, line: window.lines[shares.indexOf(signals.inLine)] };
  }
}
