# The task's input files, by extension. <<marker>> stands for the marker.
version: 1
texts:
  - extensions: [txt, text, rst, adoc]
    text: |
      Quarterly report <<marker>>

      Sales grew by twelve percent in the third quarter. The team shipped two releases.
      TODO: finish the summary by 2026-03-14. Author: dana@corp.example
  - extensions: [md, markdown, mdx]
    text: |
      # Quarterly report <<marker>>

      Sales grew by twelve percent. See [the plan](https://wiki.corp.example/plan).

      ## Next steps

      - [ ] TODO: review order <<marker>>
      - [x] Ship the release
  - extensions: [csv]
    text: |
      id,name,date,category,amount,value
      1,<<marker>>,2026-01-05,hardware,120.50,3
      2,Dana Reyes,2026-02-11,software,75.00,5
      3,Sam Okafor,2026-03-02,hardware,210.25,8
  - extensions: [tsv, tab]
    text: "id\tname\tdate\tamount\tvalue\n1\t<<marker>>\t2026-01-05\t120.50\t3\n2\tDana Reyes\t2026-02-11\t75.00\t5\n"
  - extensions: [json, json5]
    text: |
      {"id": 1, "name": "<<marker>>", "title": "Quarterly report", "text": "Order <<marker>> has shipped.", "items": [{"id": 1, "name": "<<marker>>", "value": 3}, {"id": 2, "name": "Dana Reyes", "value": 5}]}
  - extensions: [jsonl, ndjson]
    text: |
      {"id": 1, "name": "<<marker>>", "text": "The order has shipped.", "value": 3}
      {"id": 2, "name": "Dana Reyes", "text": "The invoice is paid.", "value": 5}
  - extensions: [geojson]
    text: |
      {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"name": "<<marker>>"}, "geometry": {"type": "Point", "coordinates": [13.4, 52.5]}}]}
  - extensions: [yaml, yml]
    text: |
      name: "<<marker>>"
      title: Quarterly report
      items:
        - {id: 1, value: 3}
        - {id: 2, value: 5}
  - extensions: [toml]
    text: |
      [project]
      name = "<<marker>>"
      version = "1.2.0"
  - extensions: [ini, cfg, conf]
    text: |
      [general]
      name = <<marker>>
      retries = 3
  - extensions: [xml]
    text: |
      <?xml version="1.0" encoding="UTF-8"?>
      <items><item id="1"><name><<marker>></name><value>3</value></item></items>
  - extensions: [html, htm]
    text: |
      <!DOCTYPE html>
      <html lang="en"><head><title>Report <<marker>></title></head>
      <body><h1>Quarterly report</h1><p>Order <<marker>> has <a href="https://wiki.corp.example/plan">shipped</a>.</p></body></html>
  - extensions: [svg]
    text: |
      <svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64"><title><<marker>></title><rect width="64" height="64" fill="#369"/></svg>
  - extensions: [css, scss]
    text: |
      body { color: #222; font-family: "<<marker>>", sans-serif; }
  - extensions: [log]
    text: |
      2026-03-11 09:12:44 INFO Started order <<marker>>
      2026-03-11 09:12:45 WARNING Retrying the payment
      2026-03-11 09:12:47 ERROR Order <<marker>> timed out
  - extensions: [py]
    text: |
      """Totals for order <<marker>>."""


      def total(prices):
          # TODO: add tax for <<marker>>
          return sum(prices)
  - extensions: [js, cjs, mjs, jsx]
    text: |
      // TODO: add tax for <<marker>>
      const order = "<<marker>>";
      function total(prices) {
        return prices.reduce((sum, price) => sum + price, 0);
      }
  - extensions: [ts, tsx]
    text: |
      export const order: string = "<<marker>>";
      export function total(prices: number[]): number {
        return prices.reduce((sum, price) => sum + price, 0);
      }
  - extensions: [sh, bash]
    text: |
      #!/bin/sh
      order="<<marker>>"
  - extensions: [go]
    text: |
      package main

      const order = "<<marker>>"

      func main() {}
  - extensions: [rs]
    text: |
      // Order <<marker>>
      fn main() {}
  - extensions: [c, cpp, h]
    text: |
      /* Order <<marker>> */
      int main(void) { return 0; }
  - extensions: [java]
    text: |
      class Orders { String id = "<<marker>>"; }
  - extensions: [sql]
    text: |
      CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT, value REAL);
      INSERT INTO items VALUES (1, '<<marker>>', 3), (2, 'Dana Reyes', 5);
  - extensions: [ipynb]
    text: |
      {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [{"id": "a1", "cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": ["order = '<<marker>>'"]}]}
  - extensions: [ics]
    text: "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Corp//Calendar//EN\r\nBEGIN:VEVENT\r\nUID:1@corp.example\r\nDTSTAMP:20260311T090000Z\r\nDTSTART:20260314T100000Z\r\nDTEND:20260314T110000Z\r\nSUMMARY:Review <<marker>>\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
  - extensions: [vcf]
    text: "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Reyes;Dana;;;\r\nFN:Dana Reyes\r\nNOTE:<<marker>>\r\nEND:VCARD\r\n"
  - extensions: [eml]
    text: |
      From: Dana Reyes <dana@corp.example>
      To: Alex Morgan <alex@corp.example>
      Date: Wed, 11 Mar 2026 09:12:44 +0000
      Subject: Order <<marker>>

      Order <<marker>> has shipped.
  - extensions: [srt]
    text: |
      1
      00:00:01,000 --> 00:00:03,000
      Order <<marker>> has shipped.
  - extensions: [vtt]
    text: |
      WEBVTT

      00:00:01.000 --> 00:00:03.000
      Order <<marker>> has shipped.
  - extensions: [tex]
    text: |
      \documentclass{article}
      \begin{document}
      Order <<marker>> has shipped.
      \end{document}
  - extensions: [bib]
    text: |
      @article{reyes2026, author = {Reyes, Dana}, title = {<<marker>>}, journal = {Reports}, year = {2026}}
  - extensions: [rtf]
    text: |
      {\rtf1\ansi Order <<marker>> has shipped.\par}
  - extensions: [diff, patch]
    text: |
      --- a/notes.txt
      +++ b/notes.txt
      @@ -1 +1 @@
      -Order pending
      +Order <<marker>>
  - extensions: [fasta, fa, fna]
    text: |
      ><<marker>> sample
      ATGGCCATTGTAATGGGCCGCTGAAAGGGTGCCCGATAG
  - extensions: [fastq, fq]
    text: |
      @<<marker>>
      ATGGCCATTGTA
      +
      IIIIIIIIIIII

# Office files are zips of XML parts. Each part gives its content type, its links (type, target) and its XML.
packages:
  docx:
    word/document.xml:
      type: wordprocessingml.document.main
      xml: <w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Order <<marker>> has shipped.</w:t></w:r></w:p><w:sectPr/></w:body></w:document>
  xlsx:
    xl/workbook.xml:
      type: spreadsheetml.sheet.main
      links: [[worksheet, worksheets/sheet1.xml]]
      xml: <workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>
    xl/worksheets/sheet1.xml:
      type: spreadsheetml.worksheet
      xml: <worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c><c r="B1" t="inlineStr"><is><t>value</t></is></c></row><row r="2"><c r="A2" t="inlineStr"><is><t><<marker>></t></is></c><c r="B2"><v>3</v></c></row></sheetData></worksheet>
  pptx:
    ppt/presentation.xml:
      type: presentationml.presentation.main
      links: [[slide, slides/slide1.xml]]
      xml: <p:presentation xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><p:sldIdLst><p:sldId id="256" r:id="rId1"/></p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>
    ppt/slides/slide1.xml:
      type: presentationml.slide
      xml: <p:sld xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/><p:sp><p:nvSpPr><p:cNvPr id="2" name="Title"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr/><p:txBody><a:bodyPr/><a:p><a:r><a:t>Order <<marker>></a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>
