// VBScript's operators and functions. Null is null, Empty is undefined, and a date is a Date read in UTC.
(function (localNow) {
  const DAY = 86400000;
  const DAY_ZERO = Date.UTC(1899, 11, 30);
  const MONTHS = "January February March April May June July August September October November December".split(" ");
  const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
  const NUMERAL = /^\s*[-+]?(\d+(,\d{3})*\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;
  const MOMENT = /^(?:(\d{1,4})[-\/ ](\w{1,9})[-\/ ](\d{1,4})(?:[T ]+|$))?(?:(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? *([AP]M)?)?$/i;

  function refuse(problem) {
    throw new Error(problem);
  }
  const present = (value) => (value === null ? refuse("invalid use of Null; test for it with vb.isNull") : value);
  const mismatch = (value, kind) => refuse(`${JSON.stringify(String(value).slice(0, 40))} is not ${kind}`);
  const atLeast = (least, value) => (whole(value) < least ? mismatch(value, `${least} or more`) : whole(value));
  const finite = (value) => (Number.isFinite(value) ? value : refuse("division by zero, or overflow"));
  const orNull = (work) =>
    function (...values) {
      return values.includes(null) ? null : work.apply(null, values);
    };
  const stored = (convert) => (value) => (value === null || value === undefined ? null : convert(value));
  const two = (value) => String(value).padStart(2, "0");
  const shown = (value) => Number(value.toPrecision(15));
  const fromDays = (days) => new Date(DAY_ZERO + Math.round(days * 86400) * 1000);

  function number(value) {
    if (typeof present(value) === "number") return +value;
    if (value === undefined) return 0;
    if (typeof value === "boolean") return value ? -1 : 0;
    if (value instanceof Date) return (value.getTime() - DAY_ZERO) / DAY;
    if (typeof value !== "string") return mismatch(value, "a number of up to 15 digits");
    return NUMERAL.test(value) ? Number(value.replace(/,/g, "")) : mismatch(value, "a number");
  }

  // Halves go to the even neighbour.
  function round(value, places) {
    let scale = Math.pow(10, places);
    let scaled = places === 0 ? value : shown(value * scale);
    let nearest = Math.round(scaled);
    return (nearest - scaled === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest) / scale + 0;
  }
  const whole = (value) => round(number(value), 0);
  const ranged = (least, most) => (value) =>
    whole(value) < least || whole(value) > most ? mismatch(value, `between ${least} and ${most}`) : whole(value);

  function text(value) {
    if (present(value) === undefined) return "";
    if (typeof value === "boolean") return value ? "True" : "False";
    if (typeof value === "number") return String(Number.isInteger(+value) ? +value : shown(+value)).toUpperCase();
    if (!(value instanceof Date)) return Array.isArray(value) ? mismatch(value, "one value") : String(value);
    let hour = value.getUTCHours();
    let day = `${value.getUTCMonth() + 1}/${value.getUTCDate()}/${value.getUTCFullYear()}`;
    let time = `${hour % 12 || 12}:${two(value.getUTCMinutes())}:${two(value.getUTCSeconds())} ${hour < 12 ? "AM" : "PM"}`;
    if (Math.floor(number(value)) === 0) return time;
    return value.getTime() % DAY === 0 ? day : `${day} ${time}`;
  }

  const fullYear = (year) => (year >= 100 ? year : year + (year < 30 ? 2000 : 1900));

  // Year first, month first, or with the month's name in the middle.
  function parseDate(written) {
    let found = written.trim() === "" ? null : MOMENT.exec(written.trim());
    if (found === null) return null;
    let [, first = "1899", middle = "12", last = "30", hour = 0, minute = 0, second = 0, half] = found;
    let named = MONTHS.findIndex((name) => middle.length > 2 && name.toLowerCase().startsWith(middle.toLowerCase())) + 1;
    let parts = first.length > 2 ? [first, named || middle, last] : named ? [last, named, first] : [last, first, middle];
    let [year, month, day] = parts.map(Number);
    let hours = half ? (hour % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : +hour;
    let moment = new Date(Date.UTC(fullYear(year), month - 1, day, hours, +minute) + Math.round(second * 1000));
    let real = moment.getUTCMonth() === month - 1 && moment.getUTCDate() === day && minute < 60 && second < 60;
    return real ? moment : null;
  }

  function date(value) {
    if (value instanceof Date) return value;
    return typeof value === "string" ? (parseDate(value) ?? mismatch(value, "a date")) : fromDays(number(value));
  }

  function truth(value) {
    return typeof value === "string" && /^(true|false)$/i.test(value) ? /^t/i.test(value) : number(value) !== 0;
  }

  function order(a, b) {
    let isText = (value, other) => typeof value === "string" || (value === undefined && typeof other === "string");
    if (isText(a, b) && isText(b, a)) return text(a) < text(b) ? -1 : +(text(a) > text(b));
    if (typeof b === "string") return -order(b, a);
    if (typeof a !== "string" || NUMERAL.test(a)) return number(a) - number(b);
    if (typeof b === "boolean") return order(a, text(b));
    return b instanceof Date && parseDate(a) ? parseDate(a) - b : 1;
  }

  const bitwise = (work) => (a, b) =>
    typeof a === "boolean" && typeof b === "boolean" ? Boolean(work(a, b)) : work(whole(a), whole(b));
  const cased = (value, ignoreCase) => (ignoreCase ? text(value).toLowerCase() : text(value));
  const months = (moment) => moment.getUTCFullYear() * 12 + moment.getUTCMonth();
  const weekday = (value, first) => ((date(value).getUTCDay() + 8 - (first || 1)) % 7) + 1;
  const dayOfYear = (moment) => Math.floor((moment - Date.UTC(moment.getUTCFullYear(), 0, 1)) / DAY) + 1;
  const interval = (table, name) => table[text(name).toLowerCase()] ?? mismatch(name, "an interval such as d or m");
  const named = (names, index, short) => (names[index] ?? mismatch(index + 1, "in range")).slice(0, short ? 3 : 9);
  const place = (list, index) => (whole(index) >= 0 && whole(index) < list.length ? whole(index) : mismatch(index, "in the array"));
  const array = (value) => (Array.isArray(value) ? value : mismatch(value, "an array"));
  const IN_MONTHS = { yyyy: 12, q: 3, m: 1 };
  const IN_MILLIS = { y: DAY, d: DAY, w: DAY, ww: 7 * DAY, h: 3600000, n: 60000, s: 1000 };
  const PARTS = {
    yyyy: (moment) => moment.getUTCFullYear(),
    q: (moment) => Math.floor(moment.getUTCMonth() / 3) + 1,
    m: (moment) => moment.getUTCMonth() + 1,
    y: dayOfYear,
    d: (moment) => moment.getUTCDate(),
    w: weekday,
    ww: (moment, first) => Math.ceil((dayOfYear(moment) - weekday(moment, first)) / 7) + 1,
    h: (moment) => moment.getUTCHours(),
    n: (moment) => moment.getUTCMinutes(),
    s: (moment) => moment.getUTCSeconds(),
  };
  const part = (name) => orNull((value) => PARTS[name](date(value)));

  function dateAdd(unit, count, value) {
    let moment = date(value);
    let units = Math.trunc(number(count));
    let size = IN_MONTHS[text(unit).toLowerCase()];
    if (!size) return new Date(moment.getTime() + units * interval(IN_MILLIS, unit));
    let last = new Date(moment.getTime());
    last.setUTCMonth(moment.getUTCMonth() + units * size + 1, 0);
    last.setUTCDate(Math.min(last.getUTCDate(), moment.getUTCDate()));
    return last;
  }

  function dateDiff(unit, from, to, first) {
    let name = text(unit).toLowerCase();
    let count = (moment) =>
      Math.floor(IN_MONTHS[name] ? months(moment) / IN_MONTHS[name] : moment / interval(IN_MILLIS, name));
    if (name === "w") return Math.trunc(dateDiff("d", from, to) / 7);
    if (name === "ww") return (dateDiff("d", from, to) - weekday(to, first) + weekday(from, first)) / 7;
    return count(date(to)) - count(date(from));
  }

  function pieces(value, separator, ignoreCase) {
    let literal = text(separator).replace(/[^\w\s]/g, "\\$&");
    return literal === "" ? [text(value)] : text(value).split(new RegExp(literal, ignoreCase ? "i" : ""));
  }

  function limited(all, separator, most) {
    if (most < 0 || all.length <= most) return all;
    return most === 0 ? [] : all.slice(0, most - 1).concat(all.slice(most - 1).join(separator));
  }

  const DTS = {
    OK: 1, SkipRow: 2, SkipFetch: 4, SkipInsert: 8, InsertQuery: 16, UpdateQuery: 32, DeleteQuery: 64, UserQuery: 128,
    Info: 4096, OKInfo: 4097, SkipRowInfo: 4098, Error: 8192, ErrorSkipRow: 8194, ExceptionRow: 8448,
    AbortPump: 16384, NoMoreRows: 32768, Success: 0, Failure: 1, ExecuteTask: 0, DontExecuteTask: 1,
  };

  return {
    DTS,
    // Calls a row's transformations in turn, until one drops the row, and gives their DTS statuses together.
    inTurn(...all) {
      return all.reduce((bits, next) => (bits & (DTS.SkipRow | DTS.Error | DTS.AbortPump) ? bits : bits | next()), 0);
    },
    // What a phase returns for a DTS status. With `usual` 0, a row is written only if a value was set.
    status(bits, usual = WRITE) {
      if (bits & DTS.AbortPump) fail("the script aborted the pump");
      if (bits & DTS.Error) reject("the script returned an error status");
      let action = bits & DTS.SkipRow ? SKIP : bits & DTS.SkipInsert ? HOLD : usual;
      return action | (bits & DTS.NoMoreRows ? STOP : bits & DTS.SkipFetch ? REPEAT : 0) || undefined;
    },
    query: (bits) => (bits & DTS.UpdateQuery ? "update" : bits & DTS.DeleteQuery ? "delete" : bits & DTS.UserQuery ? "user" : "insert"),
    found: (row) => (row !== null && Object.getPrototypeOf(row) === Object.prototype ? Object.values(row) : (row ?? undefined)),

    asValue: stored((value) => value),
    asText: stored(text),
    asInteger: stored(whole),
    asNumber: stored((value) => (typeof value === "string" && NUMERAL.test(value) && !/e/i.test(value)
      ? Decimal(value.replace(/[\s,]/g, "")) : shown(number(value)))),
    asBoolean: stored(truth),
    asDate: stored(date),

    concat(...all) {
      return all.every((value) => value === null) ? null : all.map((value) => text(value ?? "")).join("");
    },
    add: orNull((a, b) => {
      if (a === undefined || b === undefined) return a ?? b ?? 0;
      if (typeof a === "string" && typeof b === "string") return a + b;
      return a instanceof Date || b instanceof Date ? fromDays(number(a) + number(b)) : number(a) + number(b);
    }),
    subtract: orNull((a, b) => (a instanceof Date !== b instanceof Date ? fromDays(number(a) - number(b)) : number(a) - number(b))),
    multiply: orNull((a, b) => finite(number(a) * number(b))),
    divide: orNull((a, b) => finite(number(a) / number(b))),
    intDivide: orNull((a, b) => Math.trunc(finite(whole(a) / whole(b)))),
    mod: orNull((a, b) => finite(whole(a) % whole(b))),
    power: orNull((a, b) => finite(Math.pow(number(a), number(b)))),
    eq: orNull((a, b) => order(a, b) === 0),
    ne: orNull((a, b) => order(a, b) !== 0),
    lt: orNull((a, b) => order(a, b) < 0),
    le: orNull((a, b) => order(a, b) <= 0),
    gt: orNull((a, b) => order(a, b) > 0),
    ge: orNull((a, b) => order(a, b) >= 0),
    not: orNull((value) => (typeof value === "boolean" ? !value : ~whole(value))),
    and: (a, b) => (a === null || b === null ? (truth(a ?? b ?? true) ? null : (a ?? b)) : bitwise((x, y) => x & y)(a, b)),
    or: (a, b) => (a === null || b === null ? (truth(a ?? b ?? false) ? (a ?? b) : null) : bitwise((x, y) => x | y)(a, b)),
    xor: orNull(bitwise((x, y) => x ^ y)),

    len: orNull((value) => text(value).length),
    left: orNull((value, count) => text(value).slice(0, atLeast(0, count))),
    right: orNull((value, count) => text(value).slice(Math.max(0, text(value).length - atLeast(0, count)))),
    mid: orNull((value, start, count = Infinity) => text(value).substr(atLeast(1, start) - 1, atLeast(0, count))),
    trim: orNull((value) => text(value).replace(/^ +| +$/g, "")),
    lTrim: orNull((value) => text(value).replace(/^ +/, "")),
    rTrim: orNull((value) => text(value).replace(/ +$/, "")),
    uCase: orNull((value) => text(value).toUpperCase()),
    lCase: orNull((value) => text(value).toLowerCase()),
    inStr: orNull(function (...given) {
      let [start, value, sought, ignoreCase] = given.length === 2 ? [1].concat(given) : given;
      if (atLeast(1, start) > text(value).length) return 0;
      return cased(value, ignoreCase).indexOf(cased(sought, ignoreCase), whole(start) - 1) + 1;
    }),
    inStrRev: orNull((value, sought, start = -1, ignoreCase = 0) => {
      if (start > text(value).length) return 0;
      return cased(value, ignoreCase).slice(0, start < 0 ? Infinity : start).lastIndexOf(cased(sought, ignoreCase)) + 1;
    }),
    strComp: orNull((a, b, ignoreCase) => order(cased(a, ignoreCase), cased(b, ignoreCase))),
    replace: (value, sought, other, start = 1, count = -1, ignoreCase = 0) =>
      limited(pieces(text(value).slice(start - 1), sought, ignoreCase), sought, count < 0 ? -1 : count + 1).join(text(other)),
    split: (value, separator = " ", most = -1, ignoreCase = 0) =>
      text(value) === "" ? [] : limited(pieces(value, separator, ignoreCase), separator, most),
    join: (list, separator = " ") => Array.from(array(list), text).join(separator),
    space: (count) => " ".repeat(atLeast(0, count)),
    string: orNull((count, letter) => (typeof letter === "string" ? letter[0] : String.fromCharCode(letter)).repeat(atLeast(0, count))),
    strReverse: (value) => Array.from(text(value)).reverse().join(""),
    chr: (code) => String.fromCharCode(ranged(0, 255)(code)),
    chrW: (code) => String.fromCharCode(whole(code)),
    asc: (value) => finite(text(value).charCodeAt(0)),
    ascW: (value) => finite(text(value).charCodeAt(0)),
    hex: orNull((value) => (whole(value) >>> 0).toString(16).toUpperCase()),

    cStr: text,
    cInt: ranged(-32768, 32767),
    cLng: ranged(-2147483648, 2147483647),
    cByte: ranged(0, 255),
    cDbl: number,
    cSng: (value) => Number(number(value).toPrecision(7)),
    cCur: (value) => round(number(value), 4),
    cBool: truth,
    cDate: date,
    isNull: (value) => value === null,
    isEmpty: (value) => value === undefined,
    isArray: Array.isArray,
    isNumeric: (value) => (typeof value === "string" ? NUMERAL.test(value) : value !== null && !(value instanceof Date) && !Array.isArray(value)),
    isDate: (value) => value instanceof Date || (typeof value === "string" && parseDate(value) !== null),
    round: orNull((value, places) => round(number(value), atLeast(0, places))),
    int: orNull((value) => Math.floor(number(value))),
    fix: orNull((value) => Math.trunc(number(value))),
    abs: orNull((value) => Math.abs(number(value))),
    sgn: (value) => Math.sign(number(value)),
    sqr: (value) => finite(Math.sqrt(number(value))),

    array: Array.of.bind(Array),
    item: (list, index) => array(list)[place(list, index)],
    setItem: (list, index, value) => (array(list)[place(list, index)] = value),
    lBound: () => 0,
    uBound: (list) => array(list).length - 1,

    now: () => new Date(localNow()),
    year: part("yyyy"),
    month: part("m"),
    day: part("d"),
    hour: part("h"),
    minute: part("n"),
    second: part("s"),
    weekday: orNull(weekday),
    datePart: orNull((unit, value, first, firstWeek) =>
      firstWeek > 1 ? refuse("week 1 can only be that of 1 January") : interval(PARTS, unit)(date(value), first)),
    dateAdd: orNull(dateAdd),
    dateDiff: orNull(dateDiff),
    dateValue: orNull((value) => fromDays(Math.floor(number(date(value))))),
    dateSerial: (year, month, day) => new Date(Date.UTC(fullYear(whole(year)), whole(month) - 1, whole(day))),
    timeSerial: (hour, minute, second) => new Date(Date.UTC(1899, 11, 30, whole(hour), whole(minute), whole(second))),
    monthName: (month, short) => named(MONTHS, whole(month) - 1, short),
    weekdayName: (day, short, first) => named(DAYS, (whole(day) + (first || 1) - 2) % 7, short),
  };
});
