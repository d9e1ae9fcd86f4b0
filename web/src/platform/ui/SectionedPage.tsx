import { type ComponentProps, type ReactNode, Suspense } from "react";
import { useParams } from "wouter";
import { hasStatus } from "../api/client.ts";
import { Loaded, Loading } from "./Loaded.tsx";
import { NotFoundPage } from "./NotFoundPage.tsx";
import { Page } from "./Page.tsx";
import { TabLinks } from "./Tabs.tsx";

/** As `Loaded`, for the thing that the page's address names. */
export function Found<T>({ query, children }: ComponentProps<typeof Loaded<T>>) {
  if (hasStatus(query.error, 404) || hasStatus(query.error, 422)) return <NotFoundPage />;
  return <Loaded query={query}>{children}</Loaded>;
}

export interface Section {
  /** What follows the page's own address. The first section has none. */
  path?: string;
  title: string;
  content: ReactNode;
}

interface SectionedPageProps extends ComponentProps<typeof Page> {
  address: string;
  /** Names the tabs, for a screen reader. */
  label: string;
  sections: Section[];
}

/** A page whose route ends in `/:section?`. Its children go above the tabs. */
export function SectionedPage({ address, label, sections, children, ...page }: SectionedPageProps) {
  const { section } = useParams();
  const current = sections.find(({ path }) => path === section);
  if (!current) return <NotFoundPage />;
  return (
    <Page width="wide" {...page}>
      {children}
      <TabLinks
        label={label}
        links={sections.map(({ path, title }) => [path ? `${address}/${path}` : address, title])}
      />
      <Suspense fallback={<Loading />}>{current.content}</Suspense>
    </Page>
  );
}
