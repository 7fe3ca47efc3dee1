{-# LANGUAGE BangPatterns #-}
-- | These helpers are shared by all the programs.
module Kit where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Data.List
import Debug.Trace
import GHC.Clock
import GHC.Conc (labelThread)
import Text.Printf

data Mode = Original | Mended deriving Eq

data Orbit = Orbit !Double !Double | Escaped

-- | This follows an oscillator for about the given number of microseconds, allocating a little.
simulate :: Int -> Int -> Int
simulate us seed = go (4 * us) (Orbit (1 + fromIntegral (seed `mod` 997)) 0)
  where go _ Escaped = 0
        go 0 (Orbit x _) = abs (truncate (x * 1000))
        go n o = go (n - 1) $! advance o
{-# NOINLINE simulate #-}

advance :: Orbit -> Orbit
advance Escaped = Escaped
advance (Orbit x0 v0) = if x0 > 1e9 then Escaped else go (62 :: Int) x0 v0
  where go 0 x v = Orbit x v
        go k !x !v = let v' = v - 0.01 * x in go (k - 1) (x + 0.01 * v') v'
{-# NOINLINE advance #-}

compute :: Int -> Int -> IO Int
compute us = evaluate . simulate us

scatter :: Int -> Int
scatter i = (i * i * 7919 + i * 104729) `mod` 1000003

named :: String -> IO ()
named name = myThreadId >>= (`labelThread` name)

-- | This starts an action, and returns the way to wait for its result.
async :: IO a -> IO (IO a)
async act = do
  v <- newEmptyTMVarIO
  _ <- forkIO (act >>= atomically . putTMVar v)
  return (atomically (readTMVar v))

concurrently :: [IO a] -> IO [a]
concurrently = mapM async >=> sequence

-- | This opens a span, and returns the action that closes it.
type Begin = Int -> String -> IO (IO ())

within :: Begin -> Int -> String -> IO a -> IO a
within begin n label act = do end <- begin n label; act <* end

measuring :: (Begin -> IO a) -> IO ()
measuring body = do
  seen <- newTVarIO []
  _ <- body $ \n label -> do
    t0 <- getMonotonicTime
    traceEventIO (unwords ["START", show n, label])
    return $ do
      traceEventIO (unwords ["STOP", show n, label])
      t1 <- getMonotonicTime
      atomically (modifyTVar' seen (t1 - t0 :))
  ts <- sort <$> readTVarIO seen
  let at p = 1000 * ts !! ((length ts - 1) * p `div` 100)
  printf "spans p50 %.2f p99 %.2f max %.2f ms\n" (at 50) (at 99) (at 100)
