import type { Examples } from "./example";

export const CONDITIONS: Record<string, Examples> = {
  "self-comparison": {
    reported: [
      ["js", "if («order.total === order.total») ship(order);"],
      ["ts", "const isLater = «start > start»;"],
      ["py", "if «len(left) != len(left)»:\n    fail()"],
      ["java", "if («name.equals(name)») count++;"],
      ["go", "if «a.id == a.id» {\n\tmerge()\n}"],
      ["php", "if («$left['id'] === $left['id']») merge();"],
      ["cs", "if («low <= low») Swap();"],
      ["rb", "merge if «left.id == left.id»"],
    ],
    accepted: [
      ["js", "if (value !== value) return 0;"],
      ["js", "const isNotNaN = (value) => value === value;"],
      ["py", "if next(items) == next(items):\n    pair()"],
      ["py", "same = text[:1] == text[1:]"],
      ["js", 'same = row["a b"] === row["ab"];'],
      ["rb", "pair if stack.pop == stack.pop"],
    ],
  },
  "repeated-operand": {
    reported: [
      ["js", "if (width > 0 && «width > 0») draw();"],
      ["py", "if not name or not email or «not name»:\n    reject()"],
      ["go", "ok := a == nil || «a == nil»"],
    ],
    accepted: [
      ["java", "if (tokens.accept() && tokens.accept()) parse();"],
      ["js", "if (isReady && refresh() && isReady) start();"],
      ["js", "const active = user && user.isActive && user;"],
    ],
  },
  "identical-branches": {
    reported: [
      ["js", "«if (isMember) {»\n  price = base * 0.9;\n} else {\n  price = base * 0.9;\n}"],
      ["py", "limit = «10 if is_admin else 10»"],
      ["py", "«if is_admin:»\n    show(page)\nelse:\n    show(page)"],
      ["java", "int step = «isUp ? 1 : 1»;"],
      ["go", "«if isUp {»\n\tstep = 1\n} else {\n\tstep = 1\n}"],
      ["php", "«if ($isUp) { $step = 1; } else { $step = 1; }»"],
      ["cs", "«if (isUp) step = 1; else step = 1;»"],
      ["rb", "«if up»\n  step = 1\nelse\n  step = 1\nend"],
    ],
    accepted: [
      ["js", "if (isSmall) pack();\nelse if (isFragile) wrap();\nelse pack();"],
      ["js", 'const separator = isWide ? "  " : " ";'],
    ],
  },
  "duplicate-condition": {
    reported: [
      ["js", "if (size < 10) small();\nelse if («size < 10») medium();"],
      ["js", 'switch (key) {\n  case "up": up(); break;\n  case «"up"»: down(); break;\n}'],
      ["py", "if code == 1:\n    start()\nelif «code == 1»:\n    stop()"],
      ["py", "match code:\n    case 1:\n        start()\n    case «1»:\n        stop()"],
      ["go", "switch {\ncase size < 10:\n\tsmall()\ncase «size < 10»:\n\tmedium()\n}"],
      ["php", "if ($code === 1) { start(); } elseif («$code === 1») { stop(); }"],
      ["rb", "case code\nwhen 1 then start\nwhen «1» then stop\nend"],
      ["py", "if score > 50:\n    good()\nelif «score > 90»:\n    best()"],
      ["java", "if (day % 7 == 0) weekly();\nelse if («day % 28 == 0») monthly();"],
      ["js", "if (isOpen) enter();\nelse if («isOpen && isLate») hurry();"],
    ],
    accepted: [
      ["js", "if (count === 0) none();\nelse if (count == 0) unset();"],
      ["py", "if score > 90:\n    best()\nelif score >= 90:\n    good()"],
      ["js", "if (attempt()) done();\nelse if (attempt()) doneLate();"],
      ["go", "if err := load(); err != nil {\n\ta()\n} else if err := save(); err != nil {\n\tb()\n}"],
    ],
  },
  "constant-condition": {
    reported: [
      ["py", 'if «answer == "y" or "yes"»:\n    proceed()'],
      ["js", 'if («role !== "admin" || role !== "owner"») deny();'],
      ["java", "if («code == 200 && code == 204») accept();"],
      ["js", 'if («typeof items === "array"») list();'],
      ["py", 'assert «(total > 0, "empty order")»', 'total > 0, "empty order"'],
      ["go", "if «age < 18 && age > 65» {\n\treject()\n}"],
      ["cs", "if («port > 0 || port < 65536») Connect();"],
      ["py", "if «len(rows) < 0»:\n    stop()"],
      ["rb", "odd if «count % 2 == 2»"],
      ["js", "if («items === []») stop();"],
    ],
    accepted: [
      ["js", "if (age < 18 || age > 65) discount();"],
      ["js", "if (value > 0 || value <= 0) isNumber();"],
      ["py", "ok = size >= 5 and size <= 5"],
      ["js", 'if (role !== "admin" && role !== "owner") deny();'],
      ["py", 'label = kind == "a" or "other"'],
    ],
  },
  "assignment-in-condition": {
    reported: [
      ["js", 'if («role = "admin"») allow();', 'role === "admin"'],
      ["java", "while («isDone = false») step();", "isDone == false"],
      ["php", "if («$count = 0») reset();", "$count == 0"],
      ["rb", "reset if «count = 0»", "count == 0"],
    ],
    accepted: [["js", "while ((match = pattern.exec(text))) use(match);"]],
  },
  "nan-comparison": {
    reported: [
      ["js", "if («amount === NaN») reject();", "Number.isNaN(amount)"],
      ["py", "if «amount != math.nan»:\n    accept()", "not math.isnan(amount)"],
      ["java", "if («ratio == Double.NaN») reject();", "Double.isNaN(ratio)"],
      ["go", "bad := «ratio == math.NaN()»", "math.IsNaN(ratio)"],
      ["php", "$bad = «$ratio == NAN»;", "is_nan($ratio)"],
      ["cs", "var ok = «ratio != double.NaN»;", "!double.IsNaN(ratio)"],
      ["rb", "bad = «ratio == Float::NAN»"],
    ],
    accepted: [["py", "is_marker = value is np.nan"]],
  },
  "identity-comparison": {
    reported: [
      ["java", 'if («role == "admin"») allow();', '"admin".equals(role)'],
      ["java", "String a = first(), b = second();\nif («a != b») warn();", "!java.util.Objects.equals(a, b)"],
      ["py", 'if «role is not "admin"»:\n    deny()', 'role != "admin"'],
    ],
    accepted: [
      ["java", "String a = first(), b = second();\nif (a == b || a.equals(b)) merge();"],
      ["java", "if (grade == 'A') praise();"],
      ["py", "if role is None:\n    deny()"],
    ],
  },
};
