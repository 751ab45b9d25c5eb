// Files in which a comment is easily misplaced. The finding on a line with TAKES must get one.

const text = (strings) => strings.raw[0].slice(1).replaceAll("´", "`").replaceAll("§", "$");

export const SAMPLES = {
  "a.js": text`
#!/usr/bin/env node
"use strict";
const query = ´SELECT *
  FROM TAKES
  // not a comment
  WHERE §{list.map((item) => {
    return ´a
      §{item}´; // TAKES
  })}
  AND last´;
const joined = "one \
TAKES";
const pattern = /[´'"]/;
/**
 * TAKES
 */
function f() {
  return (
    TAKES +
    1
  );
}
promise
  .then(TAKES)
let a = b
++c
`,
  "a.tsx": text`
export const Page = ({ html }: { html: string }) => {
  const wider = a >
    TAKES;
  return (
    <div
      className="one
        TAKES"
      id={TAKES}
    >
      It's TAKES
      and more {html}
      &nbsp;
      text
      <p dangerouslySetInnerHTML={{ __html: TAKES }} />
      {items.map((item) =>
        <b>TAKES</b>
      )}
      // shown as text
      <>
        {TAKES}
      </>
    </div>
  );
};
`,
  "a.py": text`
#!/usr/bin/env python3
# -*- coding: latin-1 -*-
"""A module, é
TAKES
"""
total = 1 + \
    TAKES + \
    3
@decorated
def f(a,
      TAKES):
    '''doc'''
    query = f"""SELECT
        # not a comment
        {a +
         1} TAKES
    """
    if a:
        pass
    elif TAKES:
        x = ("a"
             "TAKES")
    else:
        y = 'a\
TAKES'
    try:
        pass
    finally:
        TAKES()
    with a as b, \
         c as TAKES:
        pass
`,
  "b.py": "# A header\n# coding=latin-1\nTAKES = 'é'\n",
  "a.sh": text`
#!/bin/bash
curl -H "a" \
  -u TAKES \
  url
cat <<EOF
TAKES
# not a comment
$(date
  true)
EOF
cat <<-'END' |
	TAKES
	END
  sort
message="one
TAKES"
other='one \
TAKES'
list=(
  TAKES
)
true &&
  TAKES
case $1 in
  TAKES)
    TAKES ;;
esac
(( a = 1 +
  2 ))
b=$(( 1 +
  2 ))
c=´echo a
  echo b´
if [[ -n $a &&
  -n $b ]]
then
  TAKES
fi
echo §{a:-one
two}
`,
  "a.rb": text`
# encoding: iso-8859-1
# frozen_string_literal: true
query = <<~SQL
  SELECT TAKES
  #{value +
    1}
SQL
words = %w[
  one
  TAKES
]
symbols = %i[
  one
]
pattern = /one
  TAKES/x
sum = 1 + \
  TAKES
text = "one
TAKES"
def f
  TAKES.call
    .next
rescue TAKES
  ´ls
  -l´
end
=begin
prose
=end
__END__
data
`,
  "a.php": text`
<?php declare(strict_types=1);
$query = <<<SQL
  SELECT TAKES
  SQL;
$text = 'one
TAKES';
/**
 * @Route("/a",
 *   name="TAKES")
 */
#[Pure]
function TAKES() {}
?>
<pre>
  <?= TAKES ?>
</pre>
<?php switch ($a): ?>
<?php case 1: ?>
  <a href="
    TAKES">
<?php endswitch ?>
`,
  "a.go": text`
//go:build linux

package a

// #include <stdio.h>
import "C"

var query = ´SELECT
TAKES´

func TAKES() {
	run(
		TAKES,
	)
}
`,
  "A.java": text`
class A {
  String query = """
    SELECT TAKES
    """;
  @Override
  void TAKES() {
    run("a"
      + TAKES);
  }
}
`,
  "a.yaml": text`
#cloud-config
steps:
  - run: |
      echo TAKES
      # not a comment

      echo TAKES
    name: TAKES
  - >-
    TAKES
kept: |+
  text

plain: one
  two
quoted: "one
  TAKES"
flow: [a,
  TAKES]
---
key: TAKES
`,
  "a.toml": text`
a = """
TAKES \
  more"""
b = '''
TAKES'''
[TAKES]
c = [
  "TAKES",
]
`,
  "a.html": text`
<!DOCTYPE html>
<html>
<head>
<title>
  TAKES
</title>
<style>
  p { color: red }
</style>
<script>
  const a = ´one
    TAKES´;
  TAKES();
</script>
<script type="application/json">
  {}
</script>
</head>
<body>
  <a
    title="one >
      TAKES"
    href="TAKES">text
    TAKES</a>
  <pre>
    <b>TAKES</b>
  </pre>
  <textarea>
    TAKES
  </textarea>
  <!-- one
    two -->
  <p>TAKES</p>
</body>
</html>
`,
  "a.vue": text`
<template>
  <div>
    <p
      v-if="a > b"
      v-html="TAKES"
    />
    <p v-else>TAKES</p>
    {{ a <
       TAKES }}
    <pre>
      TAKES
    </pre>
  </div>
</template>
<script setup lang="ts">
const a: string = ´
  <p>TAKES</p>´;
TAKES();
</script>
<i18n>
{}
</i18n>
`,
  "a.xml": text`
<?xml version="1.0"?>
<settings
    key="TAKES">
  <password>
    TAKES
  </password>
  <empty>
  </empty>
  <query><![CDATA[
    <TAKES/>
  ]]></query>
  <add key="TAKES"/>
</settings>
`,
  Makefile: text`
A = one \
  TAKES
define B
TAKES
endef
all:
	echo TAKES $(A) \
	  TAKES
	echo $(B)
`,
};
