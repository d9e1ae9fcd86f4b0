import type { ReactNode } from "react";
import { Link } from "wouter";
import { Markdown } from "../../platform/text/Markdown.tsx";
import { ownPage } from "./addresses.ts";
import "../../platform/text/RichText.css";

/** What a model wrote. No image loads, and a link that leaves this site is only its words. */
export function Reply({ text }: { text: string }) {
  return (
    <div className="rich-text markdown">
      <Markdown text={text} blanks={[]} link={link} />
    </div>
  );
}

function link(href: string, content: ReactNode) {
  const page = ownPage(href, location.origin);
  if (!page) return content;
  if (!page.isManual) return <Link href={page.path}>{content}</Link>;
  return (
    <a href={page.path} hrefLang="en" target="_blank" rel="noreferrer">
      {content}
    </a>
  );
}
