module.exports = {
  content: {
    relative: true,
    files: ["./views/**/*.{templ,go}", "!./views/**/*_{templ,test}.go", "./static/app.js"],
  },
  theme: {
    extend: {
      fontFamily: { sans: ["Inter", "system-ui", "sans-serif"] },
      colors: {
        accent: { DEFAULT: "#4f46e5", strong: "#4338ca", soft: "#eef0ff" },
        ink: "#1a1f36",
        muted: "#596276",
        line: "#e3e7ee",
        edge: "#8992a3", // 3:1 on white, as the outline of a field needs
        wash: "#f7f8fa",
      },
      boxShadow: {
        card: "0 1px 2px rgb(26 31 54 / 0.05)",
        float: "0 12px 32px rgb(26 31 54 / 0.14), 0 2px 6px rgb(26 31 54 / 0.08)",
      },
    },
  },
};
