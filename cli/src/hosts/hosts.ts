import { existsSync, readdirSync } from "node:fs";
import { posix, win32 } from "node:path";

export interface System {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

interface Folders extends System {
  join(...parts: string[]): string;
  /** Where this system's desktop apps keep their settings. */
  settings: string;
}

export interface Host {
  title: string;
  format: "json" | "toml";
  /** The member of the file that holds the servers. */
  key: string;
  /** What an entry needs beside `command` and `args`. */
  extra?: Record<string, string>;
  /** The file for all projects, unless the host is best set up by project. */
  userFile?: (folders: Folders) => string;
  projectFile?: string;
}

const USUAL = { format: "json", key: "mcpServers" } as const;

export const HOSTS: Record<string, Host> = {
  "claude-desktop": {
    ...USUAL,
    title: "Claude Desktop",
    userFile: (folders) =>
      folders.join(
        storeAppSettings(folders) ?? folders.settings,
        "Claude",
        "claude_desktop_config.json",
      ),
  },
  // Its file for all projects also holds the app's state, which it rewrites while it runs.
  "claude-code": { ...USUAL, title: "Claude Code", projectFile: ".mcp.json" },
  cursor: {
    ...USUAL,
    title: "Cursor",
    userFile: ({ join, home }) => join(home, ".cursor", "mcp.json"),
    projectFile: ".cursor/mcp.json",
  },
  vscode: {
    title: "VS Code",
    format: "json",
    key: "servers",
    extra: { type: "stdio" },
    userFile: ({ join, settings }) => join(settings, "Code", "User", "mcp.json"),
    projectFile: ".vscode/mcp.json",
  },
  codex: {
    title: "Codex",
    format: "toml",
    key: "mcp_servers",
    userFile: ({ join, home, env }) => join(env.CODEX_HOME || join(home, ".codex"), "config.toml"),
    projectFile: ".codex/config.toml",
  },
  gemini: {
    ...USUAL,
    title: "Gemini CLI",
    userFile: ({ join, home }) => join(home, ".gemini", "settings.json"),
    projectFile: ".gemini/settings.json",
  },
  windsurf: {
    ...USUAL,
    title: "Windsurf",
    userFile: ({ join, home }) => join(home, ".codeium", "windsurf", "mcp_config.json"),
  },
  zed: {
    title: "Zed",
    format: "json",
    key: "context_servers",
    userFile({ join, home, settings, platform }): string {
      const base = platform === "darwin" ? join(home, ".config") : settings;
      return join(base, platform === "win32" ? "Zed" : "zed", "settings.json");
    },
    projectFile: ".zed/settings.json",
  },
};

/** Also by its title, in any case and spacing: `vs-code` and `gemini-cli` are found. */
export function findHost(typed: string): Host | undefined {
  const fold = (name: string): string => name.replace(/[-_ ]|cli$/gi, "").toLowerCase();
  return Object.entries(HOSTS).find(([name]) => fold(name) === fold(typed))?.[1];
}

export function userFileOf(host: Host, system: System): string | undefined {
  const { platform, home, env } = system;
  const { join } = platform === "win32" ? win32 : posix;
  let settings = env.XDG_CONFIG_HOME || join(home, ".config");
  if (platform === "darwin") settings = join(home, "Library", "Application Support");
  if (platform === "win32") settings = env.APPDATA || join(home, "AppData", "Roaming");
  return host.userFile?.({ ...system, join, settings });
}

/** Installed as an MSIX package, Claude Desktop sees this folder in place of %APPDATA%. */
function storeAppSettings({ platform, env }: Folders): string | undefined {
  const packages = `${env.LOCALAPPDATA}/Packages`;
  if (platform !== "win32" || !existsSync(packages)) return undefined;
  return readdirSync(packages)
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => `${packages}/${name}/LocalCache/Roaming`)
    .find((folder) => existsSync(`${folder}/Claude`));
}
