import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError } from "../../platform/api/client.ts";
import { fetchInTime } from "../../platform/api/request.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { type OpenApi, sections } from "./document.ts";
import { OperationDetails } from "./OperationDetails.tsx";
import { Description } from "./SchemaFields.tsx";
import { NamedSchemasContext } from "./schemas.ts";
import "./reference.css";

const DOCUMENT = "/openapi.json";

async function loadDocument(): Promise<OpenApi> {
  const response = await fetchInTime(new Request(DOCUMENT));
  if (!response.ok) throw new ApiError(response.status);
  return response.json();
}

export default function ReferencePage() {
  const document = useQuery({ queryKey: ["openapi"], queryFn: loadDocument, staleTime: Infinity });
  return (
    <Page
      title={t`API reference`}
      width="wide"
      action={
        <LinkButton href={DOCUMENT} leavesApp>
          {t`OpenAPI document`}
        </LinkButton>
      }
    >
      <Loaded query={document}>{(document) => <Reference document={document} />}</Loaded>
    </Page>
  );
}

const anchorOf = (tag: string) => tag.toLowerCase().replaceAll(" ", "-");

function Reference({ document }: { document: OpenApi }) {
  const [search, setSearch] = useState("");
  const [token, setToken] = useState("");
  const found = sections(document, search);

  return (
    <div className="reference with-sidebar">
      <nav className="sidebar" aria-label={t`Sections`}>
        <ul lang="en">
          {" "}
          {found.map(([tag]) => (
            <li key={tag}>
              <a href={`#${anchorOf(tag)}`}>{tag}</a>
            </li>
          ))}
        </ul>
      </nav>
      <div className="stack">
        <Card>
          <Description text={document.info.description} />
          <div className="columns">
            <TextField
              label={t`Find a route`}
              type="search"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
            <TextField
              label={t`Token for “Try it”`}
              hint={t`Without one, requests use this browser’s sign-in. Either way, they change real data.`}
              autoComplete="off"
              spellCheck={false}
              value={token}
              onChange={({ target }) => setToken(target.value.trim())}
            />
          </div>
        </Card>
        {found.length === 0 && (
          <EmptyState icon="search" title={t`No route matches`}>
            {t`Try a word of its path or of its summary.`}
          </EmptyState>
        )}
        <NamedSchemasContext value={document.components?.schemas ?? {}}>
          {found.map(([tag, operations]) => (
            <div key={tag} id={anchorOf(tag)}>
              <Card title={<span lang="en">{tag}</span>}>
                <List>
                  {operations.map((operation) => (
                    <li key={operation.method + operation.path}>
                      <OperationDetails operation={operation} token={token} />
                    </li>
                  ))}
                </List>
              </Card>
            </div>
          ))}
        </NamedSchemasContext>
      </div>
    </div>
  );
}
