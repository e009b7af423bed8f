import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";

/** In a lower frame, what surrounds the list or the page makes way for it. */
const SHORT_FRAME_PX = 480;

export const isShortFrame = (): boolean => document.documentElement.classList.contains("short");

/** Hands the host's theme, fonts and room to the style sheets. */
export function applyAppearance(context: McpUiHostContext): void {
  const { theme, styles, displayMode, containerDimensions = {}, safeAreaInsets } = context;
  const root = document.documentElement;
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);

  root.classList.toggle("fills-frame", displayMode === "fullscreen" || "height" in containerDimensions);
  const maxHeight = "maxHeight" in containerDimensions && containerDimensions.maxHeight;
  root.style.setProperty("--host-max-height", maxHeight ? `${maxHeight}px` : null);
  const height = ("height" in containerDimensions && containerDimensions.height) || maxHeight || Infinity;
  root.classList.toggle("short", displayMode !== "fullscreen" && height < SHORT_FRAME_PX);
  if (safeAreaInsets) {
    const { top, right, bottom, left } = safeAreaInsets;
    root.style.setProperty("--safe-area", `${top}px ${right}px ${bottom}px ${left}px`);
  }
}
