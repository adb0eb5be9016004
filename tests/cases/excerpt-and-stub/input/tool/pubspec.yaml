name: tool
